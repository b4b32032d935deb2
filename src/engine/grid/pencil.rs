//! The pencil marks of a position, seen from the cells and from the houses.

use std::sync::Arc;

use super::clues::Clues;
use super::{Cell, Clue, Digit, DigitSet, House, Layout, Mark, Puzzle, Seat, SlotSet};

/// The part of a [`Board`](super::Board) that is the same at every width of cell set.
///
/// It is a table of *constraints*, each of which exactly one candidate must meet. A constraint's
/// mask lists the candidates that still can, and is empty once a placed digit has met it.
///
/// ```text
/// index  0 .. cells          cells + house * size + digit
/// mask   digits of the cell  slots of the house that are open to the digit
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Pencil {
    layout: Layout,
    clues: Option<Arc<Clues>>,
    masks: Vec<u32>,
    values: Vec<u8>,
    /// The empty cells of each house.
    vacant: Vec<SlotSet>,
    /// Counts changes. Each constraint, house and digit keeps the time of its last one.
    clock: Time,
    constraint_times: Vec<Time>,
    house_times: Vec<Time>,
    digit_times: Vec<Time>,
}

/// A moment in the life of a position. Everything has changed since the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(u32);

impl Time {
    /// When the position was set up.
    pub(crate) const START: Self = Self(1);
}

impl Pencil {
    /// A grid with neither digits nor candidates.
    pub(super) fn blank(puzzle: &Puzzle) -> Self {
        let layout = puzzle.layout();
        let constraints = layout.cell_count() + layout.house_count() * layout.size();
        Self {
            layout: layout.clone(),
            clues: puzzle.shared_clues(),
            masks: vec![0; constraints],
            values: vec![0; layout.cell_count()],
            vacant: vec![SlotSet::all(layout.size()); layout.house_count()],
            clock: Time::START,
            constraint_times: vec![Time::START; constraints],
            house_times: vec![Time::START; layout.house_count()],
            digit_times: vec![Time::START; layout.size()],
        }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The puzzle's clues, stated and implied. Neither the peers nor a placement know of them.
    #[inline(always)]
    pub(crate) fn clues(&self) -> &[Clue] {
        self.clues.as_ref().map_or(&[], |clues| &clues.all)
    }

    /// Whether some clue has an empty cell.
    pub(crate) fn has_open_clue(&self) -> bool {
        self.clues().iter().flat_map(|clue| &clue.cells).any(|cell| self.values[cell.index()] == 0)
    }

    /// The candidates of a cell, or its digit if it is filled.
    #[inline(always)]
    pub(crate) fn options(&self, cell: Cell) -> DigitSet {
        Digit::from_value(self.values[cell.index()]).map_or(self.candidates(cell), DigitSet::only)
    }

    /// The masks of all constraints.
    #[inline(always)]
    pub(crate) fn masks(&self) -> &[u32] {
        &self.masks
    }

    /// One value per cell: a digit from 1, or 0 for an empty cell.
    #[inline(always)]
    pub(crate) fn values(&self) -> &[u8] {
        &self.values
    }

    #[inline(always)]
    pub(crate) fn candidates(&self, cell: Cell) -> DigitSet {
        DigitSet::from_bits(self.masks[cell.index()])
    }

    #[inline(always)]
    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.candidates(mark.cell).contains(mark.digit)
    }

    /// The places of a digit in a house.
    #[inline(always)]
    pub(crate) fn slots(&self, house: House, digit: Digit) -> SlotSet {
        SlotSet::from_bits(self.masks[self.first_constraint(house) + digit.index()])
    }

    /// The masks of [`slots`](Self::slots) for all digits of a house.
    #[inline(always)]
    pub(crate) fn slots_by_digit(&self, house: House) -> &[u32] {
        &self.masks[self.first_constraint(house)..][..self.layout.size()]
    }

    /// The masks of [`candidates`](Self::candidates) for all cells of a house.
    #[inline(always)]
    pub(crate) fn digits_by_slot<'a>(&self, house: House, buffer: &'a mut [u32; 32]) -> &'a [u32] {
        for (mask, cell) in buffer.iter_mut().zip(self.layout.cells_of(house)) {
            *mask = self.masks[cell.index()];
        }
        &buffer[..self.layout.size()]
    }

    /// The empty cells of a house.
    #[inline(always)]
    pub(crate) fn vacant(&self, house: House) -> SlotSet {
        self.vacant[house.index()]
    }

    pub(crate) fn now(&self) -> Time {
        self.clock
    }

    #[inline(always)]
    pub(crate) fn cell_changed(&self, cell: Cell, since: Time) -> bool {
        self.constraint_times[cell.index()] > since
    }

    /// When a constraint last lost a candidate.
    #[inline(always)]
    pub(crate) fn last_change(&self, constraint: usize) -> Time {
        self.constraint_times[constraint]
    }

    #[inline(always)]
    pub(crate) fn house_changed(&self, house: House, since: Time) -> bool {
        self.house_times[house.index()] > since
    }

    #[inline(always)]
    pub(crate) fn digit_changed(&self, digit: Digit, since: Time) -> bool {
        self.digit_times[digit.index()] > since
    }

    /// The index of the constraint of a house's first digit.
    #[inline(always)]
    pub(crate) fn first_constraint(&self, house: House) -> usize {
        self.values.len() + house.index() * self.layout.size()
    }

    /// Gives an empty cell its candidates, before the clock has started, and tells `each`.
    #[inline(always)]
    pub(super) fn pencil_in(&mut self, cell: Cell, digits: DigitSet, mut each: impl FnMut(Digit)) {
        let (size, (by_cell, by_house)) =
            (self.layout.size(), self.masks.split_at_mut(self.values.len()));
        by_cell[cell.index()] = digits.bits();
        let seats = self.layout.seats(cell);
        for digit in digits {
            each(digit);
            let mut enter =
                |seat: &Seat| by_house[seat.house.index() * size + digit.index()] |= 1 << seat.slot;
            match <&[Seat; 3]>::try_from(seats) {
                Ok(three) => three.iter().for_each(&mut enter),
                Err(_) => seats.iter().for_each(&mut enter),
            }
        }
    }

    /// Removes a candidate that is present.
    #[inline(always)]
    pub(super) fn erase(&mut self, Mark { cell, digit }: Mark) {
        self.clock.0 += 1;
        self.masks[cell.index()] ^= 1 << digit.index();
        self.constraint_times[cell.index()] = self.clock;
        self.digit_times[digit.index()] = self.clock;
        for seat in self.layout.seats(cell) {
            let constraint = self.first_constraint(seat.house) + digit.index();
            self.masks[constraint] ^= 1 << seat.slot;
            self.constraint_times[constraint] = self.clock;
            self.house_times[seat.house.index()] = self.clock;
        }
    }

    /// Writes a digit into a cell, and leaves all candidates as they are.
    #[inline(always)]
    pub(super) fn fill(&mut self, Mark { cell, digit }: Mark) {
        self.values[cell.index()] = digit.value();
        for seat in self.layout.seats(cell) {
            self.vacant[seat.house.index()] -= SlotSet::only(seat.slot.into());
        }
    }
}
