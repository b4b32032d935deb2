//! The routes that puzzles take through a grader: alone, or in batches that share vector lanes.

use std::sync::Arc;

use rayon::prelude::*;

use super::applier::{Applier, Context};
use super::path::{Record, Shortcut, Stop, walk};
use super::pipeline::Pipeline;
use super::shortcuts::Shortcuts;
use super::{Detail, Engine, Grade, Grader};
use crate::engine::cancel::Watch;
use crate::engine::cpu::HAS_SYSTEM;
use crate::engine::grid::{Board, Cell, CellSet, DigitSet, Narrow, Wide};
use crate::engine::search::{solve_many, solve_many_from, solve_watched};
use crate::engine::techniques::singles_on_offer::candidates_in;
use crate::engine::techniques::{Ending, FILLED, SinglesInOrder, Width, climb};
use crate::{Cancel, Candidate, Error, Layout, Limit, Puzzle, Solution};

/// The puzzles that one thread takes through the vector lanes in one go. Even among easy ones, enough
/// should need a costly technique to fill its lanes.
const BATCH: usize = 1024;

/// A puzzle with one solution whose grade is still open.
struct Open {
    index: usize,
    solution: Solution,
    head_start: Option<HeadStart>,
}

/// How far a fast path has taken a classic puzzle.
struct HeadStart {
    /// The digits of each cell, with [`FILLED`] if it is.
    cells: [u16; 81],
    record: Record,
    /// How many of the first rungs find nothing there.
    rungs: usize,
}

impl Grader {
    pub(super) fn grade_alone(&self, puzzle: &Puzzle) -> Result<Grade, Error> {
        let _shift = self.resources.crew.clock_in();
        let watch = self.watch();
        refuse_if_too_large(puzzle)?;
        let solution = solve_watched(puzzle, &watch)?;
        self.walk(puzzle, &solution, None, watch)
    }

    /// For a puzzle whose `solution` is known to be its only one.
    pub(crate) fn grade_proved(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
    ) -> Result<Grade, Error> {
        let _shift = self.resources.crew.clock_in();
        refuse_if_too_large(puzzle)?;
        self.walk(puzzle, solution, None, self.watch())
    }

    /// Tells `finished` how many more puzzles are done, as it goes.
    pub(crate) fn grade_many_with(
        &self,
        puzzles: &[Puzzle],
        finished: &(dyn Fn(usize) + Sync),
    ) -> Vec<Result<Grade, Error>> {
        let threads = self.resources.crew.limit();
        let grade_all = |in_parallel: bool| {
            let mut grades = vec![Err(Error::Cancelled); puzzles.len()];
            let grade_batch =
                |(puzzles, grades)| self.grade_batch(puzzles, grades, in_parallel, finished);
            if in_parallel {
                puzzles
                    .par_chunks(BATCH)
                    .zip(grades.par_chunks_mut(BATCH))
                    .with_max_len(1)
                    .for_each(grade_batch);
            } else {
                puzzles.chunks(BATCH).zip(grades.chunks_mut(BATCH)).for_each(grade_batch);
            }
            grades
        };
        if !HAS_SYSTEM || threads == 1 || puzzles.len() <= 1 {
            return grade_all(false);
        } else if rayon::current_thread_index().is_some() {
            return grade_all(true);
        }
        match self.resources.pool() {
            Some(pool) => pool.install(|| grade_all(true)),
            None => grade_all(false),
        }
    }

    fn grade_batch(
        &self,
        puzzles: &[Puzzle],
        grades: &mut [Result<Grade, Error>],
        in_parallel: bool,
        finished: &(dyn Fn(usize) + Sync),
    ) {
        let grade_alone = |(puzzle, grade): (&Puzzle, &mut Result<Grade, Error>)| {
            *grade = self.grade(puzzle);
            finished(1);
        };
        let givens: Option<Vec<_>> = puzzles.iter().map(Puzzle::as_classic).collect();
        let Some(givens) = givens else {
            return match in_parallel {
                true => puzzles.par_iter().zip(grades).with_max_len(1).for_each(grade_alone),
                false => puzzles.iter().zip(grades).for_each(grade_alone),
            };
        };
        let open = self.start_batch(puzzles, &givens, grades);
        finished(puzzles.len() - open.len());
        let finish = |Open { index, solution, head_start }| {
            let _shift = self.resources.crew.clock_in();
            let grade = self.walk(&puzzles[index], &solution, head_start, self.watch());
            finished(1);
            (index, grade)
        };
        let rest: Vec<_> = match in_parallel {
            true => open.into_par_iter().with_max_len(1).map(finish).collect(),
            false => open.into_iter().map(finish).collect(),
        };
        for (index, grade) in rest {
            grades[index] = grade;
        }
    }

    /// Solves classic puzzles, and grades those that a fast path finishes. Returns the others.
    fn start_batch(
        &self,
        puzzles: &[Puzzle],
        givens: &[&[u8; 81]],
        grades: &mut [Result<Grade, Error>],
    ) -> Vec<Open> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Vec::new();
        }
        let _shift = self.resources.crew.clock_in();
        let reach = self.options.reach(&self.ladder, Layout::classic());
        let rungs = if self.may_shortcut() { reach.rungs } else { 0 };
        let (in_lanes, singles) = (self.plan.in_lanes.min(rungs), self.plan.singles.min(rungs));
        if self.options.rating_only() && in_lanes > 0 {
            return self.grade_in_lanes(puzzles, givens, grades, in_lanes);
        }
        let wants_steps = self.options.detail == Detail::Steps && self.options.stop == Stop::Solved;
        let mut walker = (wants_steps && singles > 0)
            .then(|| SinglesInOrder::new(&self.plan.finds[..singles], self.ladder.goal()));
        let peaks = Arc::from_iter((0..singles).map(|rung| self.ladder.peak(rung)));
        let mut open = Vec::new();
        let solutions = solve_many(puzzles, self.cancel.as_ref(), self.timeout);
        for (index, solution) in solutions.into_iter().enumerate() {
            let Ok(solution) = solution.map_err(|error| grades[index] = Err(error)) else {
                continue;
            };
            let (Some(walker), Ok(values)) = (&mut walker, solution.values().try_into()) else {
                open.push(Open { index, solution, head_start: None });
                continue;
            };
            let (values, mut grid): (&[u8; 81], _) = (values, *givens[index]);
            let placed = walker.steps(givens[index], values).iter().map(|&(rung, cell)| {
                let digit = values[usize::from(cell)];
                grid[usize::from(cell)] = digit;
                (rung, Candidate { row: cell / 9 + 1, column: cell % 9 + 1, digit })
            });
            let record = Record::of_singles(placed.collect(), &peaks);
            if grid == *values {
                grades[index] = record.grade(&self.ladder, solution, &self.options);
            } else {
                let cells =
                    candidates_in(&grid).map(|digits| if digits == 0 { FILLED } else { digits });
                let head_start = Some(HeadStart { cells, record, rungs: singles });
                open.push(Open { index, solution, head_start });
            }
        }
        open
    }

    /// Takes puzzles up the first `rungs`. Only those that these leave open need a search.
    fn grade_in_lanes(
        &self,
        puzzles: &[Puzzle],
        givens: &[&[u8; 81]],
        grades: &mut [Result<Grade, Error>],
        rungs: usize,
    ) -> Vec<Open> {
        let (Self { ladder, options, .. }, mut stuck) = (self, Vec::new());
        climb(&self.plan.levels[..rungs], givens, &mut |index, peak, ending| {
            let record = Record::up_to(peak.map(|rung| ladder.peak(rung)));
            match ending {
                Ending::Solved(&values) => {
                    grades[index] = record.grade(ladder, Solution::classic(values), options);
                }
                Ending::Stuck(&cells) => stuck.push((index, HeadStart { cells, record, rungs })),
            }
        });
        let positions = stuck.iter().map(|(index, start)| (&puzzles[*index], &start.cells));
        let solutions = solve_many_from(positions, self.cancel.as_ref(), self.timeout);
        let open =
            stuck.into_iter().zip(solutions).filter_map(|((index, head_start), solution)| {
                let solution = solution.map_err(|error| grades[index] = Err(error)).ok()?;
                Some(Open { index, solution, head_start: Some(head_start) })
            });
        open.collect()
    }

    /// Starts the clock for the work on one puzzle.
    pub(crate) fn watch(&self) -> Watch {
        Watch::start(self.cancel.as_ref(), self.timeout)
    }

    pub(super) fn pipeline(&self) -> Option<Pipeline<'_>> {
        let (crew, is_forced) = (&self.resources.crew, self.engine == Engine::Pipeline);
        let uses_workers = is_forced || (self.engine == Engine::Auto && crew.limit() > 1);
        (HAS_SYSTEM && uses_workers).then_some(Pipeline { crew, is_forced })
    }

    fn may_shortcut(&self) -> bool {
        self.engine != Engine::Pipeline
    }

    fn walk(
        &self,
        puzzle: &Puzzle,
        solution: &Solution,
        head_start: Option<HeadStart>,
        watch: Watch,
    ) -> Result<Grade, Error> {
        let context = Context {
            ladder: self.ladder.able_for(puzzle)?.clone(),
            watch,
            solution: Some(solution.clone()),
            wants_evidence: false,
        };
        let record = Record::default();
        if puzzle.layout().cell_count() > Narrow::CAPACITY {
            return self.walk_from(Board::<Wide>::new(puzzle), record, solution, context, None);
        } else if !self.may_shortcut() || puzzle.as_classic().is_none() {
            return self.walk_from(Board::<Narrow>::new(puzzle), record, solution, context, None);
        }
        let values = solution.values();
        let (board, record, fruitless) = match head_start {
            None => (Board::new(puzzle), record, 0),
            Some(HeadStart { cells, record, rungs }) => {
                let filled: [u8; 81] =
                    std::array::from_fn(|cell| values[cell] * u8::from(cells[cell] >= FILLED));
                let candidates = |cell: Cell| DigitSet::from_bits(cells[cell.index()].into());
                (Board::resume(puzzle, &filled, candidates), record, rungs)
            }
        };
        let mut shortcuts = Shortcuts::new(&self.plan, values, fruitless);
        let shortcut: Shortcut<'_, Narrow> =
            &mut |applier, pace, rungs| shortcuts.search_ladder(applier, pace, rungs);
        self.walk_from(board, record, solution, context, Some(shortcut))
    }

    fn walk_from<S: Width>(
        &self,
        board: Board<S>,
        record: Record,
        solution: &Solution,
        context: Context,
        shortcut: Option<Shortcut<'_, S>>,
    ) -> Result<Grade, Error> {
        self.resources.with_workspace(|workspace| {
            walk(
                Applier::new(board, context, self.pipeline(), workspace),
                record,
                solution,
                &self.options,
                shortcut,
            )
        })
    }
}

pub(crate) fn refuse_if_too_large(puzzle: &Puzzle) -> Result<(), Error> {
    let (size, most) = (puzzle.layout().size(), Wide::CAPACITY.isqrt());
    if size > most {
        return Err(Error::BeyondLadder(Limit::Size { size, most }));
    }
    Ok(())
}
