//! The one writer of a board: it has the rungs searched in order, and applies what wins.

use super::Ladder;
use super::ladder::Stepping;
use super::pipeline::{Pipeline, Snapshot};
use crate::Solution;
use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::grid::{Board, Time};
use crate::engine::techniques::{Deduction, Goal, Halt, Request, Scratch, Search, Width, Workers};

impl Ladder {
    /// What a step takes of the deductions of its rung.
    pub(super) fn goal(&self) -> Goal {
        if self.0.stepping == Stepping::One { Goal::Best } else { Goal::All }
    }
}

/// What holds for all the searches of one puzzle.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) ladder: Ladder,
    pub(super) watch: Watch,
    pub(super) solution: Option<Solution>,
    pub(super) wants_evidence: bool,
}

impl Context {
    pub(super) fn request<'a>(
        &'a self,
        rung: usize,
        goal: Goal,
        since: Time,
        workers: Option<&'a dyn Workers>,
    ) -> Request<'a> {
        let rung = &self.ladder.rungs()[rung];
        Request {
            kinds: &rung.kinds,
            scores: &rung.scores,
            goal,
            wants_evidence: self.wants_evidence,
            since,
            paid: None,
            solution: self.solution.as_ref().map(Solution::values),
            watch: &self.watch,
            workers,
        }
    }

    /// Runs the detector of one rung, and puts what it reports in `found`.
    pub(super) fn search<S: Width>(
        &self,
        rung: usize,
        board: &Board<S>,
        request: Request<'_>,
        scratch: &mut Scratch,
        found: &mut DeductionList,
    ) -> Result<(), Interrupt> {
        found.len = 0;
        let mut sink = |deduction: &Deduction| {
            found.push(deduction);
            if request.goal == Goal::Best { Err(Halt::Enough) } else { Ok(()) }
        };
        match S::search(
            &*self.ladder.rungs()[rung].detector,
            board,
            &mut Search::new(request, scratch, &mut sink),
        ) {
            Ok(()) | Err(Halt::Enough) => Ok(()),
            Err(Halt::Interrupted(interrupt)) => Err(interrupt),
        }
    }
}

/// The deductions of one search. It keeps their memory for the next.
#[derive(Default)]
pub(super) struct DeductionList {
    slots: Vec<Deduction>,
    len: usize,
}

impl DeductionList {
    pub(super) fn deductions(&self) -> &[Deduction] {
        &self.slots[..self.len]
    }

    fn push(&mut self, deduction: &Deduction) {
        match self.slots.get_mut(self.len) {
            Some(slot) => slot.overwrite_with(deduction),
            None => self.slots.push(deduction.clone()),
        }
        self.len += 1;
    }
}

/// The memory that an applier reuses from step to step, and from puzzle to puzzle.
#[derive(Default)]
pub(super) struct Workspace {
    scratch: Scratch,
    found: DeductionList,
    /// Per rung, when it last had nothing left to find.
    searched: Vec<Time>,
}

pub(super) struct Applier<'a, S> {
    pub(super) board: Board<S>,
    pub(super) context: Context,
    pipeline: Option<Pipeline<'a>>,
    workspace: &'a mut Workspace,
}

impl<'a, S: Width> Applier<'a, S> {
    pub(super) fn new(
        board: Board<S>,
        context: Context,
        pipeline: Option<Pipeline<'a>>,
        workspace: &'a mut Workspace,
    ) -> Self {
        workspace.searched.clear();
        workspace.searched.resize(context.ladder.rungs().len(), Time::default());
        Self { board, context, pipeline, workspace }
    }

    /// Finds the next step: the first of the lowest `rungs` that has deductions.
    pub(super) fn search_ladder(&mut self, rungs: usize) -> Result<Option<usize>, Interrupt> {
        let (goal, mut rung) = (self.context.ladder.goal(), 0);
        while rung < rungs {
            if let Some(pipeline) = self.pipeline.filter(|pipeline| pipeline.is_forced) {
                let whole = self.context.ladder.rungs()[rung..rungs]
                    .iter()
                    .take_while(|rung| !rung.detector.is_sliced());
                let wave = rung..rung + whole.count();
                if !wave.is_empty() {
                    let Workspace { scratch, searched, .. } = &mut *self.workspace;
                    let snapshot = Snapshot {
                        board: self.board.clone(),
                        context: self.context.clone(),
                        searched: searched.clone(),
                        goal,
                    };
                    let winner = pipeline.search_rungs(snapshot, wave.clone(), scratch)?;
                    rung = winner.as_ref().map_or(wave.end, |winner| winner.0);
                    searched[wave.start..rung].fill(self.board.now());
                    if let Some((_, found)) = winner {
                        self.workspace.found = found;
                        return Ok(Some(rung));
                    }
                    continue;
                }
            }
            if self.search_rung(rung, goal, None)? {
                return Ok(Some(rung));
            }
            rung += 1;
        }
        Ok(None)
    }

    /// Tells whether a rung has deductions. If all were asked for, all must then be applied.
    #[inline]
    pub(super) fn search_rung(
        &mut self,
        rung: usize,
        goal: Goal,
        paid: Option<u16>,
    ) -> Result<bool, Interrupt> {
        let Workspace { scratch, found, searched } = &mut *self.workspace;
        let workers = self.pipeline.as_ref().map(|pipeline| pipeline as &dyn Workers);
        let request = Request { paid, ..self.context.request(rung, goal, searched[rung], workers) };
        self.context.search(rung, &self.board, request, scratch, found)?;
        if found.len == 0 || goal == Goal::All {
            searched[rung] = self.board.now();
        }
        Ok(found.len > 0)
    }

    /// The deductions that were found last.
    pub(super) fn found(&self) -> &[Deduction] {
        self.workspace.found.deductions()
    }

    /// Applies the deductions that were found last. `applied` sees each that still changes
    /// something, just before it does.
    #[inline]
    pub(super) fn apply(&mut self, mut applied: impl FnMut(&Board<S>, &Deduction)) {
        for deduction in self.workspace.found.deductions() {
            let Deduction { placements, eliminations, .. } = deduction;
            if placements.iter().chain(eliminations).any(|&mark| self.board.has(mark)) {
                applied(&self.board, deduction);
                for &mark in placements {
                    if self.board.has(mark) {
                        self.board.place(mark);
                    }
                }
                eliminations.iter().for_each(|&mark| self.board.eliminate(mark));
            }
        }
    }
}
