//! The four ways to use a unique loop, given that some roof cell takes an extra.
//!
//! 1. A lone roof loses both loop digits.
//! 2. If all roofs have the same one extra, no cell that sees them all has it.
//! 3. Two roofs in a house act as one cell that holds their extras, in a naked or hidden subset.
//! 4. If one loop digit must go in one of two roofs, neither can be the other loop digit.

use crate::engine::grid::{Board, Cell, CellSet, DigitSet, House, SlotSet};
use crate::engine::techniques::locked_sets::{Unions, small_masks};
use crate::engine::techniques::{Evidence, Flow, Scale, Scores, Search};

pub(super) const LARGEST_SUBSET: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Ring<S> {
    pub(super) cells: S,
    pub(super) digits: DigitSet,
    /// The bivalue cell that it was first traced from.
    pub(super) start: Cell,
}

pub(super) struct Conclusion<S> {
    ring: Ring<S>,
    score: u16,
    form: Form<S>,
}

/// A conclusion apart from its loop: `victims` lose `digits`.
struct Form<S> {
    type_number: u8,
    /// What the subset of a type 3 adds to the score.
    increment: u32,
    subset: S,
    victims: S,
    digits: DigitSet,
}

impl<S: CellSet> Form<S> {
    fn plain(type_number: u8, victims: S, digits: DigitSet) -> Self {
        Self { type_number, increment: 0, subset: S::EMPTY, victims, digits }
    }
}

impl<S: CellSet> Ring<S> {
    fn kind(&self, form: &Form<S>) -> usize {
        (self.cells.len().min(10) - 4) / 2 * 4 + usize::from(form.type_number) - 1
    }

    /// Adds what follows from this loop, in the order of discovery.
    pub(super) fn conclude(
        self,
        board: &Board<S>,
        scale: Scale,
        scores: &Scores,
        conclusions: &mut Vec<Conclusion<S>>,
    ) {
        let mut add = |form: Form<S>| {
            if form.victims.cells().any(|cell| !(board.candidates(cell) & form.digits).is_empty()) {
                let score = scores.of(self.kind(&form), form.increment);
                conclusions.push(Conclusion { ring: self, score, form });
            }
        };
        let roofs = S::of(self.cells.cells().filter(|&cell| board.candidates(cell) != self.digits));
        let extras = roofs.cells().fold(DigitSet::EMPTY, |all, roof| all | board.candidates(roof))
            - self.digits;
        if roofs.len() == 1 {
            add(Form::plain(1, roofs, self.digits));
        } else if extras.len() == 1 {
            add(Form::plain(2, board.seeing_all(roofs), extras));
        }
        if roofs.len() != 2 {
            return;
        }
        let shared = board.houses_holding(roofs);
        if extras.len() >= 2 {
            let smallest = if scale == Scale::Se { extras.len() } else { 2 };
            for size in smallest..=LARGEST_SUBSET {
                for house in shared.clone() {
                    let roof = Roof { board, house, cells: roofs, extras, size };
                    roof.naked_subsets(&mut add);
                    roof.hidden_subsets(self.digits, &mut add);
                }
            }
        }
        let is_locked =
            |&digit: &_| shared.clone().any(|house| board.slots(house, digit).len() == 2);
        if let Some(locked) = self.digits.into_iter().find(is_locked) {
            add(Form::plain(4, roofs, self.digits - DigitSet::only(locked)));
        }
    }
}

/// Two roofs in one house, as a member of subsets of one size.
struct Roof<'a, S> {
    board: &'a Board<S>,
    house: House,
    cells: S,
    extras: DigitSet,
    size: usize,
}

impl<S: CellSet> Roof<'_, S> {
    fn cells_at(&self, slots: SlotSet) -> S {
        S::of(self.board.layout().cells_at(self.house, slots))
    }

    fn other_slots(&self) -> SlotSet {
        let cells = self.board.layout().cells_of(self.house);
        self.board
            .vacant(self.house)
            .into_iter()
            .filter(|&slot| !self.cells.contains(cells[slot]))
            .collect()
    }

    fn naked_subsets(&self, add: &mut impl FnMut(Form<S>)) {
        let Self { board, house, size, .. } = *self;
        if board.vacant(house).len() < 2 * size {
            return;
        }
        let in_both =
            self.cells.cells().fold(self.extras, |both, roof| both & board.candidates(roof));
        let mut buffer = [0; 32];
        let masks = board.digits_by_slot(house, &mut buffer);
        let offered = small_masks(masks, size) & self.other_slots();
        for (slots, held) in Unions::new(masks, offered, size - 1, 0, size) {
            let digits = DigitSet::from_bits(held) | in_both;
            if digits.len() == size && self.extras.is_subset(digits) {
                let (subset, victims) =
                    (self.cells_at(slots), self.cells_at(self.other_slots() - slots));
                add(Form { type_number: 3, increment: size as u32 - 1, subset, victims, digits });
            }
        }
    }

    fn hidden_subsets(&self, loop_digits: DigitSet, add: &mut impl FnMut(Form<S>)) {
        let Self { board, house, size, .. } = *self;
        if board.vacant(house).len() <= 2 * size {
            return;
        }
        let all = DigitSet::all(board.layout().size());
        let places = loop_digits
            .into_iter()
            .fold(SlotSet::EMPTY, |both, digit| both | board.slots(house, digit));
        let seed = (places & self.other_slots()).bits();
        let mut add_if_locked = |more: SlotSet, slots: u32| {
            if slots.count_ones() as usize == size - 1 {
                let subset = self.cells_at(SlotSet::from_bits(slots));
                let digits = all - loop_digits - DigitSet::from_bits(more.bits());
                add(Form {
                    type_number: 3,
                    increment: size as u32 - 2,
                    subset,
                    victims: subset,
                    digits,
                });
            }
        };
        if size == 2 {
            return add_if_locked(SlotSet::EMPTY, seed);
        }
        let unplaced = (all - loop_digits - self.extras)
            .into_iter()
            .filter(|&digit| !board.slots(house, digit).is_empty());
        let offered = unplaced.map(|digit| digit.index()).collect();
        for (more, slots) in
            Unions::new(board.slots_by_digit(house), offered, size - 2, seed, size - 1)
        {
            add_if_locked(more, slots);
        }
    }
}

impl<S: CellSet> Conclusion<S> {
    /// Lower is better. Ties keep their order of discovery.
    pub(super) fn rank(&self) -> (u16, bool, u8, Cell) {
        // In floating point, 4.6 + 0.1 and 4.6 + 0.3 fall just short of 4.7 and 4.9, and so win.
        let rounds_down = self.ring.cells.len() == 6 && self.form.increment % 2 == 1;
        (self.score, !rounds_down, self.form.type_number, self.ring.start)
    }

    pub(super) fn report(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let Self { ring, form, .. } = self;
        for cell in form.victims.cells() {
            search.eliminate_in_cell(board, cell, form.digits);
        }
        search.set_code(ring.cells.len() as u16);
        search.conclude(ring.kind(form), form.increment, || Evidence::Loop {
            type_number: form.type_number,
            cells: ring.cells.cells().collect(),
            digits: ring.digits,
            subset: form.subset.cells().collect(),
        })
    }
}
