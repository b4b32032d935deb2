//! What a detector is given, and how it reports.

use std::any::Any;
use std::sync::Arc;

use super::{Declaration, Deduction, Evidence, Scores};
use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::cpu::Accelerator;
use crate::engine::grid::{
    Board, Cell, CellSet, Digit, DigitSet, Mark, Narrow, Pencil, Time, Wide,
};

/// Finds the instances of one technique, or of several that compete.
pub(crate) trait Detector: Send + Sync + 'static {
    /// The kinds of deduction that a ladder scores separately.
    fn kinds(&self) -> Vec<Kind>;

    /// Whether the search spreads itself over [`Workers`], and so must start on the applier.
    fn is_sliced(&self) -> bool {
        false
    }

    /// What a grader may assume of it, in order to take shortcuts.
    fn declaration(&self) -> Declaration {
        Declaration::NONE
    }

    /// Reports deductions, best first, until the sink has enough.
    ///
    /// Mark it `#[inline(always)]` to have it compiled for the processor's best instructions.
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    /// Its key in a rung's table of scores.
    pub(crate) name: &'static str,
    /// The id that its deductions carry.
    pub(crate) technique: &'static str,
}

impl Kind {
    /// A kind that is a technique of its own.
    pub(crate) const fn new(technique: &'static str) -> Self {
        Self { name: technique, technique }
    }
}

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Enough,
    Interrupted(Interrupt),
}

impl From<Interrupt> for Halt {
    fn from(interrupt: Interrupt) -> Self {
        Self::Interrupted(interrupt)
    }
}

pub(crate) type Flow = Result<(), Halt>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only the first deduction will be used, so the others need not be sought.
    Best,
    All,
}

/// What the caller wants from one search, and what it knows that may shorten it.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) kinds: &'a [Kind],
    pub(crate) scores: &'a Scores,
    pub(crate) goal: Goal,
    pub(crate) wants_evidence: bool,
    /// Nothing that this detector could find at that time is still open, so what has not changed
    /// since may be passed over.
    pub(crate) since: Time,
    /// The score of the hardest step so far, if the caller asks whether a rung
    /// [suffices](Deduction::suffices). That takes a classic grid and its solution.
    pub(crate) paid: Option<u16>,
    /// The solution, if known. It may spare work, but must never change what is reported.
    pub(crate) solution: Option<&'a [u8]>,
    pub(crate) watch: &'a Watch,
    /// Absent if the search must stay on this thread.
    pub(crate) workers: Option<&'a dyn Workers>,
}

/// One part of a costly search, by its number. It may run on any thread.
pub(crate) type Slice = dyn Fn(usize, &mut Scratch) -> Box<dyn Any + Send> + Send + Sync;

/// The threads that can share a costly search.
pub(crate) trait Workers {
    /// Whether one could join a search that starts now.
    fn are_at_hand(&self) -> bool;

    /// Runs slices `0..count`, some on this thread, and returns their results in order.
    fn spread(
        &self,
        count: usize,
        slice: Arc<Slice>,
        scratch: &mut Scratch,
    ) -> Vec<Box<dyn Any + Send>>;
}

/// One thread's reusable memory, so that a step allocates nothing.
#[derive(Default)]
pub(crate) struct Scratch {
    draft: Deduction,
    shelf: Vec<Box<dyn Any + Send>>,
}

impl Scratch {
    /// Lends out the value of this type, as it was last [kept](Self::keep).
    pub(crate) fn take<T: Default + Send + 'static>(&mut self) -> Box<T> {
        let position = self.shelf.iter().position(|item| item.is::<T>());
        position.and_then(|index| self.shelf.swap_remove(index).downcast().ok()).unwrap_or_default()
    }

    pub(crate) fn keep<T: Send + 'static>(&mut self, item: Box<T>) {
        self.shelf.push(item);
    }
}

/// One run of a detector. It drafts the effects of a deduction, then concludes it.
pub(crate) struct Search<'a> {
    pub(crate) request: Request<'a>,
    pub(crate) scratch: &'a mut Scratch,
    sink: &'a mut dyn FnMut(&Deduction) -> Flow,
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        request: Request<'a>,
        scratch: &'a mut Scratch,
        sink: &'a mut dyn FnMut(&Deduction) -> Flow,
    ) -> Self {
        Self { request, scratch, sink }
    }

    /// Runs `work` with a value from the scratch space.
    #[inline(always)]
    pub(crate) fn with<T: Default + Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut T) -> Flow,
    ) -> Flow {
        let mut item = self.scratch.take::<T>();
        let flow = work(self, &mut item);
        self.scratch.keep(item);
        flow
    }

    #[inline]
    pub(crate) fn place(&mut self, mark: Mark) {
        self.scratch.draft.placements.push(mark);
    }

    /// Drafts the removal of a candidate that is known to be there.
    #[inline]
    pub(crate) fn eliminate(&mut self, mark: Mark) {
        self.scratch.draft.eliminations.push(mark);
    }

    /// Drafts the removal of a digit from those of `cells` that have it.
    #[inline(always)]
    pub(crate) fn eliminate_digit<S: CellSet>(&mut self, board: &Board<S>, cells: S, digit: Digit) {
        for cell in (cells & board.places(digit)).cells() {
            self.eliminate(Mark { cell, digit });
        }
    }

    /// Drafts the removal of those of `digits` that the cell has.
    #[inline(always)]
    pub(crate) fn eliminate_in_cell(&mut self, board: &Pencil, cell: Cell, digits: DigitSet) {
        for digit in digits & board.candidates(cell) {
            self.eliminate(Mark { cell, digit });
        }
    }

    /// Tells whether the rung of a draft that has effects [`suffices`](Deduction::suffices).
    #[inline]
    pub(crate) fn set_suffices(&mut self, suffices: bool) {
        self.scratch.draft.suffices = suffices;
    }

    /// Gives a draft that has effects its [`code`](Deduction::code).
    #[inline]
    pub(crate) fn set_code(&mut self, code: u16) {
        self.scratch.draft.code = code;
    }

    /// Reports the draft. A pattern that would change nothing is no deduction, and is dropped.
    #[inline(always)]
    pub(crate) fn conclude(
        &mut self,
        kind: usize,
        size: u32,
        evidence: impl FnOnce() -> Evidence,
    ) -> Flow {
        let draft = &mut self.scratch.draft;
        if draft.placements.is_empty() && draft.eliminations.is_empty() {
            return Ok(());
        }
        draft.evidence = self.request.wants_evidence.then(evidence);
        self.report(kind, size)
    }

    fn report(&mut self, kind: usize, size: u32) -> Flow {
        let draft = &mut self.scratch.draft;
        draft.technique = self.request.kinds[kind].technique;
        draft.score = self.request.scores.of(kind, size);
        (draft.kind, draft.size) = (kind, size);
        let flow = (self.sink)(draft);
        (draft.code, draft.suffices) = (0, false);
        draft.placements.clear();
        draft.eliminations.clear();
        flow
    }
}

/// A [`Detector`] as an object: one entry point per width of cell set.
pub(crate) trait AnyDetector: Send + Sync {
    fn kinds(&self) -> Vec<Kind>;
    fn is_sliced(&self) -> bool;
    fn declaration(&self) -> Declaration;
    fn search_narrow(&self, board: &Board<Narrow>, search: &mut Search<'_>) -> Flow;
    fn search_wide(&self, board: &Board<Wide>, search: &mut Search<'_>) -> Flow;
}

impl<D: Detector> AnyDetector for D {
    fn kinds(&self) -> Vec<Kind> {
        Detector::kinds(self)
    }

    fn is_sliced(&self) -> bool {
        Detector::is_sliced(self)
    }

    fn declaration(&self) -> Declaration {
        Detector::declaration(self)
    }

    fn search_narrow(&self, board: &Board<Narrow>, search: &mut Search<'_>) -> Flow {
        D::accelerated(
            #[inline(always)]
            || self.search(board, search),
        )
    }

    fn search_wide(&self, board: &Board<Wide>, search: &mut Search<'_>) -> Flow {
        self.search(board, search)
    }
}

/// A width of cell set that detectors are compiled for.
pub(crate) trait Width: CellSet {
    fn search(detector: &dyn AnyDetector, board: &Board<Self>, search: &mut Search<'_>) -> Flow;
}

impl Width for Narrow {
    fn search(detector: &dyn AnyDetector, board: &Board<Self>, search: &mut Search<'_>) -> Flow {
        detector.search_narrow(board, search)
    }
}

impl Width for Wide {
    fn search(detector: &dyn AnyDetector, board: &Board<Self>, search: &mut Search<'_>) -> Flow {
        detector.search_wide(board, search)
    }
}
