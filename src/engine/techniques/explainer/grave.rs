//! The bivalue universal grave (BUG).
//!
//! If every empty cell had two candidates and every digit two places in each house, a solution
//! would come with a twin that takes the other candidate everywhere. So if only a few *surplus*
//! candidates keep the grid from that state, one of them is true: when r5c5 {1,2,3} is the only
//! cell with three, and 3 is thrice in its row, r5c5 is 3. The four types use that fact as those
//! of a unique loop do. The twin might break a clue, so all clues must be filled in.
//! **This assumes a unique solution.**

use crate::engine::grid::{Board, Cell, CellSet, DigitSet, Mark, SlotSet};
use crate::engine::techniques::locked_sets::{Unions, small_masks};
use crate::engine::techniques::{Declaration, Detector, Evidence, Flow, Kind, Scale, Search};

const LARGEST_SUBSET: usize = 6;

pub(crate) struct Grave {
    pub(crate) id: &'static str,
    pub(crate) scale: Scale,
}

/// The surplus candidates, in the order in which they were identified.
#[derive(Default)]
struct Surplus(Vec<Mark>);

impl Surplus {
    /// Identifies the surplus, and tells whether the grid is a grave without it.
    #[inline(always)]
    fn identify<S: CellSet>(&mut self, board: &Board<S>, scale: Scale) -> bool {
        let layout = board.layout();
        let [_, _, crowded] = board.with_at_least();
        let may_extend = scale == Scale::Sukaku
            && layout.digits().any(|digit| (crowded - board.places(digit)).is_empty());
        // Most grids fail here at once: a cell's surplus is its alone in some house.
        for cell in if may_extend { S::EMPTY } else { crowded }.cells() {
            let (others, mut may_be_surplus) = (crowded - S::only(cell), 0);
            for digit in board.candidates(cell) {
                let rivals = others & board.places(digit);
                may_be_surplus +=
                    usize::from(layout.seats(cell).iter().fold(false, |found, seat| {
                        found
                            | (board.slots(seat.house, digit).len() != 2)
                                & (rivals & board.house(seat.house)).is_empty()
                    }));
            }
            if board.candidates(cell).len() != may_be_surplus + 2 {
                return false;
            }
        }
        self.0.clear();
        let (mut irregular, mut suspected) = (DigitSet::EMPTY, S::EMPTY);
        for house in layout.all_houses() {
            for digit in layout.digits() {
                if matches!(board.slots(house, digit).len(), 0 | 2) {
                    continue;
                }
                let mut suspects = crowded & board.house(house) & board.places(digit);
                irregular |= DigitSet::only(digit);
                suspected |= suspects;
                let Some(cell) = suspects.pop_first() else { return false };
                if suspects.is_empty() && !self.0.contains(&Mark { cell, digit }) {
                    self.0.push(Mark { cell, digit });
                }
            }
        }
        // Sukaku Explainer takes all suspects if one digit alone is irregular.
        if let Some(digit) = irregular.single().filter(|_| may_extend && !self.0.is_empty()) {
            self.0.clear();
            self.0.extend(suspected.cells().map(|cell| Mark { cell, digit }));
        }
        !self.0.is_empty()
            && crowded.cells().all(|cell| (board.candidates(cell) - self.of(cell)).len() == 2)
            && self.leaves_grave(board)
    }

    fn leaves_grave<S: CellSet>(&self, board: &Board<S>) -> bool {
        let layout = board.layout();
        !board.has_open_clue()
            && board.empty_cells().cells().all(|cell| board.candidates(cell).len() >= 2)
            && layout.digits().all(|digit| {
                let surplus =
                    self.0.iter().filter(|mark| mark.digit == digit).map(|mark| mark.cell);
                let places = board.places(digit) - S::of(surplus);
                // A short group need not hold the digit, so the twin could put it there twice.
                layout
                    .all_houses()
                    .all(|house| matches!((places & board.house(house)).len(), 0 | 2))
                    && layout
                        .groups()
                        .iter()
                        .all(|group| (places & S::of(group.iter().copied())).len() < 2)
            })
    }

    fn of(&self, cell: Cell) -> DigitSet {
        self.0.iter().filter(|mark| mark.cell == cell).map(|mark| mark.digit).collect()
    }

    fn conclude(
        &self,
        search: &mut Search<'_>,
        type_number: u8,
        size: usize,
        subset: impl Iterator<Item = Cell>,
    ) -> Flow {
        search.conclude(usize::from(type_number) - 1, size as u32, || Evidence::Grave {
            type_number,
            surplus: self.0.clone(),
            subset: subset.collect(),
        })
    }

    fn report<S: CellSet>(&self, board: &Board<S>, scale: Scale, search: &mut Search<'_>) -> Flow {
        let cells = S::of(self.0.iter().map(|mark| mark.cell));
        let digits: DigitSet = self.0.iter().map(|mark| mark.digit).collect();
        let none = std::iter::empty;
        if cells.len() == 1 {
            let cell = self.0[0].cell;
            search.eliminate_in_cell(board, cell, board.candidates(cell) - digits);
            return self.conclude(search, 1, 0, none());
        }
        if let Some(digit) = digits.single() {
            search.eliminate_digit(board, board.seeing_all(cells), digit);
            self.conclude(search, 2, 0, none())?;
        }
        let common =
            cells.cells().fold(DigitSet::all(32), |all, cell| all & board.candidates(cell))
                - digits;
        if cells.len() == 2 && common.len() == 1 && board.houses_holding(cells).next().is_some() {
            for cell in cells.cells() {
                search.eliminate_in_cell(
                    board,
                    cell,
                    board.candidates(cell) - common - self.of(cell),
                );
            }
            self.conclude(search, 4, 0, none())?;
        }
        if digits.len() > 1 {
            self.report_subsets(board, scale, search, cells, digits)
        } else {
            Ok(())
        }
    }

    fn report_subsets<S: CellSet>(
        &self,
        board: &Board<S>,
        scale: Scale,
        search: &mut Search<'_>,
        cells: S,
        digits: DigitSet,
    ) -> Flow {
        let sizes_in = |house| (2..=LARGEST_SUBSET).map(move |size| (house, size));
        let mut searches: Vec<_> = board.houses_holding(cells).flat_map(sizes_in).collect();
        if scale == Scale::Sukaku {
            searches.sort_by_key(|&(_, size)| size);
        }
        for (house, size) in searches {
            let open = (board.house(house) & board.empty_cells()) - cells;
            let others: Vec<_> = scale.peers_among(board, self.0[0].cell, open).collect();
            let masks: Vec<_> = others.iter().map(|&cell| board.candidates(cell).bits()).collect();
            for (chosen, held) in Unions::new(&masks, small_masks(&masks, size), size - 1, 0, size)
            {
                let held = DigitSet::from_bits(held);
                if held.len() == size && digits.is_subset(held) {
                    for index in SlotSet::all(others.len()) - chosen {
                        search.eliminate_in_cell(board, others[index], held);
                    }
                    self.conclude(
                        search,
                        3,
                        size - 1,
                        chosen.into_iter().map(|index| others[index]),
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl Detector for Grave {
    fn kinds(&self) -> Vec<Kind> {
        ["type-1", "type-2", "type-3", "type-4"]
            .map(|name| Kind { name, technique: self.id })
            .into()
    }

    fn declaration(&self) -> Declaration {
        Declaration { largest: LARGEST_SUBSET as u32 - 1, ..Declaration::NONE }
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        search.with(
            #[inline(always)]
            |search, surplus: &mut Surplus| {
                if surplus.identify(board, self.scale) {
                    surplus.report(board, self.scale, search)
                } else {
                    Ok(())
                }
            },
        )
    }
}
