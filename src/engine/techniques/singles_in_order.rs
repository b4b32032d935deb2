//! A fast path for classic grids: the steps that rungs of singles take, just as their detectors would.

use std::hint::select_unpredictable;

use super::singles_on_offer::{Blanks, HOUSES_OF, Rivals, Seating, candidates_in};
use super::{Basic, Basics, Goal};
use crate::engine::cpu;
use crate::engine::lanes::{self, Kernel, Lanes, set_bits};

/// The technique behind each kind of single that [`Rivals`] knows.
const TECHNIQUES: [Basic; 4] =
    [Basic::BoxSingle, Basic::LineSingle, Basic::LineSingle, Basic::NakedSingle];

/// Steps through puzzles, and keeps its memory from one to the next.
pub(crate) struct SinglesInOrder<'a> {
    rungs: &'a [Basics],
    goal: Goal,
    blanks: Blanks,
    /// The rung and the cell of each step.
    steps: Vec<(u8, u8)>,
}

impl<'a> SinglesInOrder<'a> {
    /// `rungs` has what each rung finds, and `goal` tells whether a step takes the first or all.
    pub(crate) fn new(rungs: &'a [Basics], goal: Goal) -> Self {
        Self { rungs, goal, blanks: Blanks::NONE, steps: Vec::new() }
    }

    /// The rung and the cell of each step, until there is no single.
    pub(crate) fn steps(&mut self, givens: &[u8; 81], solution: &[u8; 81]) -> &[(u8, u8)] {
        self.steps.clear();
        lanes::dispatch(cpu::isa(), Solve { walker: self, givens, solution });
        &self.steps
    }
}

struct Solve<'a, 'b> {
    walker: &'a mut SinglesInOrder<'b>,
    givens: &'a [u8; 81],
    solution: &'a [u8; 81],
}

/// A grid on its way.
struct Progress {
    rivals: Rivals,
    /// For each kind of single, the seats of the cells that are still empty.
    empty: [u64; 4],
    /// For each house, the number of its empty cells times 1,024, plus the sum of their indices.
    vacancies: [u16; 32],
    /// The houses that have one empty cell.
    nearly_full: u32,
}

const ONE_CELL: u16 = 1024;

impl Progress {
    #[inline(always)]
    fn fill<V: Lanes, const KINDS: usize>(&mut self, blanks: &Blanks, cell: usize) {
        self.rivals.strike::<V, KINDS>(&blanks.strikes[usize::from(blanks.seats[KINDS - 1][cell])]);
        for (empty, seats) in self.empty[..KINDS].iter_mut().zip(&blanks.seats) {
            *empty ^= 1 << seats[cell];
        }
        for &house in &HOUSES_OF[cell] {
            let vacancies = &mut self.vacancies[usize::from(house % 32)];
            *vacancies -= ONE_CELL + cell as u16;
            self.nearly_full ^= u32::from(*vacancies < 2 * ONE_CELL) << house;
        }
    }

    /// Each kind offers its first single with its rank, and the lowest wins without a branch.
    #[inline(always)]
    fn one_by_one<V: Lanes, const KINDS: usize>(
        &mut self,
        blanks: &Blanks,
        rungs: &[Basics],
        steps: &mut Vec<(u8, u8)>,
    ) {
        const NONE: u32 = u32::MAX;
        let rank = |technique: Basic, kind: usize| {
            let rung = rungs.iter().position(|finds| finds.contains(technique));
            rung.map_or(NONE, |rung| (rung << 16 | kind << 8) as u32)
        };
        let (full_house, mut ranks) = (rank(Basic::FullHouse, 0), [NONE; KINDS]);
        for (kind, ranked) in ranks.iter_mut().enumerate() {
            *ranked = rank(TECHNIQUES[kind], kind);
        }
        loop {
            let last_cell =
                self.vacancies[self.nearly_full.trailing_zeros() as usize % 32] % ONE_CELL;
            let mut best = select_unpredictable(
                self.nearly_full != 0,
                full_house | u32::from(last_cell),
                NONE,
            );
            for (kind, &rank) in ranks.iter().enumerate() {
                let seats = self.rivals.singles::<V>(kind) & self.empty[kind];
                let cell = blanks.cells[kind][seats.trailing_zeros() as usize];
                best = best.min(select_unpredictable(seats != 0, rank | u32::from(cell), NONE));
            }
            if best == NONE {
                return;
            }
            self.fill::<V, KINDS>(blanks, usize::from(best as u8));
            steps.push(((best >> 16) as u8, best as u8));
        }
    }

    #[inline(always)]
    fn in_rounds<V: Lanes, const KINDS: usize>(
        &mut self,
        blanks: &Blanks,
        rungs: &[Basics],
        steps: &mut Vec<(u8, u8)>,
    ) {
        let (mut rung, mut round) = (0, [0; 4 * 64]);
        while let Some(finds) = rungs.get(rung) {
            let mut count = 0;
            if finds.contains(Basic::FullHouse) {
                for house in set_bits(self.nearly_full) {
                    (round[count], count) = ((self.vacancies[house] % ONE_CELL) as u8, count + 1);
                }
            }
            for kind in (0..KINDS).filter(|&kind| finds.contains(TECHNIQUES[kind])) {
                for seat in set_bits(self.rivals.singles::<V>(kind) & self.empty[kind]) {
                    (round[count], count) = (blanks.cells[kind][seat], count + 1);
                }
            }
            for &cell in &round[..count] {
                if self.empty[KINDS - 1] >> blanks.seats[KINDS - 1][usize::from(cell)] & 1 != 0 {
                    self.fill::<V, KINDS>(blanks, cell.into());
                    steps.push((rung as u8, cell));
                }
            }
            rung = if count == 0 { rung + 1 } else { 0 };
        }
    }
}

impl Kernel for Solve<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        // Most easy puzzles need only the singles of boxes, which take a third as long to set up.
        let Self { walker, givens, solution } = self;
        let mut values = *givens;
        let in_boxes = Basics::of(&[Basic::FullHouse, Basic::BoxSingle]);
        let first = walker.rungs.iter().take_while(|finds| finds.is_subset(in_boxes)).count();
        if walker.rungs[..first].iter().any(|finds| finds.contains(Basic::BoxSingle)) {
            if walker.step_through::<V, 1>(first, givens, solution) {
                return;
            }
            for cell in walker.steps.iter().map(|step| usize::from(step.1)) {
                values[cell] = solution[cell];
            }
        }
        walker.step_through::<V, 4>(walker.rungs.len(), &values, solution);
    }
}

impl SinglesInOrder<'_> {
    /// Takes the steps of the first `rungs`, which need only the first `KINDS` of single. Tells
    /// whether they fill the grid.
    #[inline(always)]
    fn step_through<V: Lanes, const KINDS: usize>(
        &mut self,
        rungs: usize,
        values: &[u8; 81],
        solution: &[u8; 81],
    ) -> bool {
        let (rungs, Self { goal, blanks, steps, .. }, last) =
            (&self.rungs[..rungs], self, KINDS - 1);
        let rivals =
            blanks.set_up::<KINDS>(&candidates_in(values), solution, Seating::ByHouseAndDigit);
        let mut grid =
            Progress { rivals, empty: [blanks.all(); 4], vacancies: [0; 32], nearly_full: 0 };
        for &cell in &blanks.cells[last][..blanks.count] {
            for &house in &HOUSES_OF[usize::from(cell)] {
                grid.vacancies[usize::from(house % 32)] += ONE_CELL + u16::from(cell);
            }
        }
        for (house, vacancies) in grid.vacancies.iter().enumerate() {
            grid.nearly_full |= u32::from(vacancies / ONE_CELL == 1) << house;
        }

        match goal {
            Goal::Best => grid.one_by_one::<V, KINDS>(blanks, rungs, steps),
            Goal::All => grid.in_rounds::<V, KINDS>(blanks, rungs, steps),
        }
        grid.empty[last] == 0
    }
}
