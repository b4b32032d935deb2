//! Unique rectangles and loops: finding the loops. What follows from one is in `loop_types`.
//!
//! Take an even ring of cells that all have the candidates a and b, such that every house holds
//! either none of them or one odd and one even. If they were filled with a and b alone, swapping
//! the two would give a second solution. So some *roof* cell, one with *extra* candidates, takes
//! an extra: with r1c1, r1c4 and r2c1 all {1,2}, r2c4 is neither 1 nor 2.
//! **This assumes a unique solution.**

use std::hint::select_unpredictable;

use super::loop_types::{Conclusion, LARGEST_SUBSET, Ring};
use crate::engine::cpu::accelerated;
use crate::engine::grid::{Board, Cell, CellSet, DigitSet, House, Seat};
use crate::engine::techniques::{Declaration, Detector, Flow, Kind, Scale, Search};

pub(crate) struct UniqueLoops(pub(crate) Scale);

impl Detector for UniqueLoops {
    /// Four types for each length. A ladder scores them by length alone.
    fn kinds(&self) -> Vec<Kind> {
        let longer = |name| Kind { name, technique: "unique-loop" };
        let rectangle = Kind { name: "4-cells", technique: "unique-rectangle" };
        let lengths = [rectangle, longer("6-cells"), longer("8-cells"), longer("10-cells")];
        lengths.into_iter().flat_map(|kind| [kind; 4]).collect()
    }

    fn declaration(&self) -> Declaration {
        Declaration { largest: LARGEST_SUBSET as u32 - 1, ..Declaration::NONE }
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let [_, two_or_more, three_or_more, four_or_more] = board.with_at_least();
        let (bivalue, trivalue) = (two_or_more - three_or_more, three_or_more - four_or_more);
        search.with(
            #[inline(always)]
            |search, found: &mut Found<S>| {
                found.rings.clear();
                found.conclusions.clear();
                let mut starts = bivalue;
                while let Some(first) = starts.cells().next() {
                    let digits = board.candidates(first);
                    let holders = digits
                        .into_iter()
                        .fold(board.empty_cells(), |all, digit| all & board.places(digit));
                    starts -= holders;
                    let floors = holders & bivalue;
                    let mut with_two_roofs = for_two_roofs(board, holders, floors);
                    let with_more_roofs = for_more_roofs(board, digits, floors, holders & trivalue);
                    for start in ((with_two_roofs | with_more_roofs) & floors).cells() {
                        Tracer {
                            scale: self.0,
                            board,
                            digits,
                            holders,
                            floors,
                            with_two_roofs,
                            with_more_roofs,
                            found,
                            search,
                            steps: 0,
                            last_cells: board.peers(start),
                        }
                        .begin(start)?;
                        // A loop with two roofs or fewer is found from its first bivalue cell.
                        with_two_roofs = without_loners(board, with_two_roofs - S::only(start));
                    }
                }
                found.conclusions.sort_by_key(Conclusion::rank);
                found.conclusions.iter().try_for_each(|conclusion| conclusion.report(board, search))
            },
        )
    }
}

/// The cells that could be on a loop with two roofs at most. *Floors* are its bivalue cells.
#[inline(always)]
fn for_two_roofs<S: CellSet>(board: &Board<S>, holders: S, floors: S) -> S {
    if floors.len() < 2 {
        return S::EMPTY;
    }
    let beside_a_floor = floors.cells().fold(floors, |all, floor| all | board.peers(floor));
    without_loners(board, holders & beside_a_floor)
}

/// The cells that could be on a loop with more roofs, which must all have the same one extra and
/// see one more place of it.
#[inline(always)]
fn for_more_roofs<S: CellSet>(board: &Board<S>, digits: DigitSet, floors: S, trivalue: S) -> S {
    let mut usable = S::EMPTY;
    if trivalue.len() >= 3 {
        for extra in DigitSet::all(board.layout().size()) - digits {
            let roofs = trivalue & board.places(extra);
            if roofs.len() < 3 {
                continue;
            }
            let cells = without_loners(board, floors | roofs);
            if (cells & roofs).len() < 3 {
                continue;
            }
            for victim in board.places(extra).cells() {
                let seen = cells & roofs & board.peers(victim);
                if seen.len() >= 3 {
                    let cells = without_loners(board, (cells & floors) | seen);
                    if (cells & roofs).len() >= 3 {
                        usable |= cells;
                    }
                }
            }
        }
    }
    usable
}

/// Drops the cells that are alone in one of their houses, since no loop can use them.
#[inline(always)]
fn without_loners<S: CellSet>(board: &Board<S>, mut cells: S) -> S {
    while cells.len() >= 4 {
        let before = cells;
        for cell in before.cells() {
            let others = cells - S::only(cell);
            cells = select_unpredictable(is_alone(board, cell, others), others, cells);
        }
        if cells == before {
            return cells;
        }
    }
    S::EMPTY
}

/// Whether some house of a cell has none of the `others`.
#[inline(always)]
fn is_alone<S: CellSet>(board: &Board<S>, cell: Cell, others: S) -> bool {
    let lacks = |seat: &Seat| (others & board.house(seat.house)).is_empty();
    match board.layout().seats(cell) {
        [first, second, third] => lacks(first) | lacks(second) | lacks(third),
        seats => seats.iter().any(lacks),
    }
}

struct Found<S> {
    trace: Vec<Cell>,
    rings: Vec<(DigitSet, S)>,
    conclusions: Vec<Conclusion<S>>,
}

impl<S> Default for Found<S> {
    fn default() -> Self {
        Self { trace: Vec::new(), rings: Vec::new(), conclusions: Vec::new() }
    }
}

/// The depth-first walk from one bivalue cell.
struct Tracer<'a, 'b, S> {
    scale: Scale,
    board: &'a Board<S>,
    digits: DigitSet,
    /// The cells that have both digits, and those of them that have no other.
    holders: S,
    floors: S,
    /// The cells that a loop not yet found could use.
    with_two_roofs: S,
    with_more_roofs: S,
    found: &'a mut Found<S>,
    search: &'a Search<'b>,
    steps: u32,
    /// The cells from which the trace may return to its start.
    last_cells: S,
}

/// What the walk knows on arriving in a cell.
#[derive(Clone, Copy)]
struct Arrival<S> {
    through: Option<House>,
    roofs: usize,
    /// The extras of the traced cells, and on `se` of the alternatives passed over on the way.
    noticed: DigitSet,
    /// The traced cells of this cell's parity and of the next cell's, and the cells that see them.
    traced: [S; 2],
    seeing: [S; 2],
}

impl<S: CellSet> Tracer<'_, '_, S> {
    fn begin(&mut self, start: Cell) -> Flow {
        self.found.trace.clear();
        let (traced, seeing) = ([S::only(start), S::EMPTY], [self.board.peers(start), S::EMPTY]);
        self.visit(
            start,
            Arrival { through: None, roofs: 0, noticed: DigitSet::EMPTY, traced, seeing },
        )
    }

    fn visit(&mut self, cell: Cell, arrival: Arrival<S>) -> Flow {
        accelerated(
            #[inline(always)]
            || self.go_on(cell, arrival),
        )
    }

    #[inline(always)]
    fn go_on(&mut self, cell: Cell, arrival: Arrival<S>) -> Flow {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(4096) {
            self.search.request.watch.check()?;
        }
        self.found.trace.push(cell);
        let (board, start) = (self.board, self.found.trace[0]);
        let Arrival { through, roofs, mut noticed, traced: [same, other], seeing } = arrival;
        let (mut tried, mut offered) = (S::EMPTY, self.holders);
        if !self.may_add_roofs(noticed) {
            let back = if self.found.trace.len() >= 4 { S::only(start) } else { S::EMPTY };
            offered = (self.usable(roofs, noticed) - seeing[1] - same - other) | back;
        }
        for seat in board.layout().seats(cell).iter().filter(|seat| Some(seat.house) != through) {
            for next in (offered & board.house(seat.house)).cells() {
                if next == start && self.found.trace.len() >= 4 {
                    self.close(same | other);
                }
                if (same | other).contains(next) {
                    continue;
                }
                let extras = board.candidates(next) - self.digits;
                noticed = extras | if self.scale == Scale::Se { noticed } else { arrival.noticed };
                // Coming by a second house can only change what is noticed.
                if !(self.usable(roofs, noticed) - seeing[1]).contains(next)
                    || (tried.contains(next) && !self.may_add_roofs(noticed))
                {
                    continue;
                }
                tried.insert(next);
                // Any loop that ends where an earlier one began has been found the other way round.
                if through.is_none() && self.with_more_roofs.is_empty() {
                    self.last_cells.remove(next);
                }
                let arrival = Arrival {
                    through: Some(seat.house),
                    roofs: roofs + usize::from(!extras.is_empty()),
                    noticed,
                    traced: [other | S::only(next), same],
                    seeing: [seeing[1] | board.peers(next), seeing[0]],
                };
                if self.can_finish(next, &arrival) {
                    self.visit(next, arrival)?;
                }
            }
        }
        self.found.trace.pop();
        Ok(())
    }

    /// Sudoku Explainer's blind spot: a third roof is judged by all the extras noticed.
    #[inline(always)]
    fn may_add_roofs(&self, noticed: DigitSet) -> bool {
        !self.with_more_roofs.is_empty() && (noticed.is_empty() || noticed.single().is_some())
    }

    /// The cells that a trace can go on to.
    #[inline(always)]
    fn usable(&self, roofs: usize, noticed: DigitSet) -> S {
        let for_more = if self.may_add_roofs(noticed) { self.with_more_roofs } else { S::EMPTY };
        for_more
            | match roofs {
                ..2 => self.with_two_roofs,
                2 => self.with_two_roofs & self.floors,
                _ => self.with_more_roofs & self.floors,
            }
    }

    /// Whether each house of each traced cell has a cell of the other parity, or can still get one.
    #[inline(always)]
    fn can_finish(
        &self,
        next: Cell,
        Arrival { roofs, noticed, traced, seeing, .. }: &Arrival<S>,
    ) -> bool {
        let usable = self.usable(*roofs, *noticed) - traced[0] - traced[1];
        let mut mates = [traced[1] | (usable - seeing[1]), traced[0] | (usable - seeing[0])];
        let lasts = (mates[self.found.trace.len() % 2] & usable) | S::only(next);
        let mut can_finish =
            !(lasts & self.last_cells).is_empty() & !is_alone(self.board, next, mates[0]);
        for &cell in self.found.trace.iter().rev() {
            mates = [mates[1], mates[0]];
            can_finish &= !is_alone(self.board, cell, mates[0]);
        }
        can_finish
    }

    /// Peers on the trace already differ in parity, so it remains to see that none is alone.
    #[inline(always)]
    fn close(&mut self, cells: S) {
        let (board, Found { trace, rings, conclusions }) = (self.board, &mut *self.found);
        let layout = board.layout();
        let mut houses_hold_two = true;
        for &cell in &*trace {
            houses_hold_two &= !is_alone(board, cell, cells - S::only(cell));
        }
        let groups_hold_two = layout
            .groups()
            .iter()
            .all(|group| group.iter().filter(|&&cell| cells.contains(cell)).count() != 1);
        // The swap keeps a clue's digits if it has as many even cells of the loop as odd ones.
        let keeps_clues = board.clues().iter().all(|clue| {
            let members =
                |from| trace[from..].iter().step_by(2).filter(|it| clue.cells.contains(it));
            let [even, odd] = [0, 1].map(|from| members(from).count());
            even == odd && (even == 0 || clue.ignores_order())
        });
        if houses_hold_two
            && groups_hold_two
            && keeps_clues
            && !rings.contains(&(self.digits, cells))
        {
            rings.push((self.digits, cells));
            let ring = Ring { cells, digits: self.digits, start: trace[0] };
            ring.conclude(board, self.scale, self.search.request.scores, conclusions);
        }
    }
}
