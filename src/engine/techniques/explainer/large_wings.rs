//! Sukaku Explainer's wings from WXYZ to TUVWXYZ: an almost locked set and one bivalue cell.
//!
//! The *set* is three to six cells of a house with one digit more than cells, so it lacks just one
//! of them. Its *partner* has two of those digits. One is *tied* if the partner sees all its places
//! in the set. Then the partner's other digit is in the partner or in the set, and a cell that sees
//! all those places loses it: with r1c1 {1,2,3}, r1c4 {2,4}, r1c7 {2,3} and the partner r2c2 {1,4},
//! r2c5 is not 4. If both are tied, each digit of the set is used, and the same goes for them all.
//! None of this assumes a unique solution.

use std::cmp::Reverse;

use crate::engine::grid::{Board, Cell, CellSet, Digit, DigitSet, House};
use crate::engine::techniques::linkage::{AlmostLockedSet, Linkage};
use crate::engine::techniques::locked_sets::{Unions, small_masks};
use crate::engine::techniques::{Declaration, Detector, Evidence, Flow, Kind, Scores, Search};

const LARGEST_SET: usize = 6;

/// By the most candidates in one cell of the set.
const KINDS: [&str; LARGEST_SET] = [
    "2-candidates",
    "3-candidates",
    "4-candidates",
    "5-candidates",
    "6-candidates",
    "7-candidates",
];

pub(crate) struct LargeWing {
    pub(crate) id: &'static str,
    /// The number of cells in the set.
    pub(crate) size: usize,
}

#[derive(Clone, Copy)]
struct Set<S> {
    house: House,
    cells: S,
    digits: DigitSet,
}

/// Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    score: u16,
    removals: Reverse<usize>,
    /// The scale compares codes as text, so 139 is above 1310. Here it is 1390.
    padded_code: Reverse<u16>,
    cells: [Cell; LARGEST_SET],
    partner: Cell,
}

struct Wing<S> {
    rank: Rank,
    kind: usize,
    code: u16,
    set: Set<S>,
    tied: DigitSet,
}

impl<S: CellSet> Set<S> {
    /// The places of a digit that see all its places in the set.
    #[inline(always)]
    fn seeing(&self, board: &Board<S>, digit: Digit) -> S {
        let places = board.places(digit);
        (self.cells & places).cells().fold(places, |seeing, cell| seeing & board.peers(cell))
    }

    /// Each digit that is sure to be in the set or the partner, with the cells that lose it.
    #[inline(always)]
    fn victims(
        &self,
        board: &Board<S>,
        partner: Cell,
        tied: DigitSet,
    ) -> impl Iterator<Item = (Digit, S)> {
        let pair = board.candidates(partner);
        let used = if tied == pair { self.digits } else { pair - tied };
        used.into_iter().map(move |digit| match pair.contains(digit) {
            true => (digit, self.seeing(board, digit) & board.peers(partner)),
            false => (digit, self.seeing(board, digit)),
        })
    }

    /// Adds its wings with any of these bivalue cells.
    #[inline(always)]
    fn pair_up(self, board: &Board<S>, partners: S, scores: &Scores, wings: &mut Vec<Wing<S>>) {
        let (mut once, mut twice) = (S::EMPTY, S::EMPTY);
        for digit in self.digits {
            twice |= once & board.places(digit);
            once |= board.places(digit);
        }
        for partner in ((partners & twice) - self.cells).cells() {
            let unseen = self.cells - board.peers(partner);
            let is_tied = |&digit: &Digit| (unseen & board.places(digit)).is_empty();
            let tied: DigitSet = board.candidates(partner).into_iter().filter(is_tied).collect();
            if !tied.is_empty()
                && self.victims(board, partner, tied).any(|(_, cells)| !cells.is_empty())
            {
                wings.push(self.wing(board, partner, tied, scores));
            }
        }
    }

    fn wing(self, board: &Board<S>, partner: Cell, tied: DigitSet, scores: &Scores) -> Wing<S> {
        let (mut removals, mut removed) = (0, DigitSet::EMPTY);
        for (digit, cells) in self.victims(board, partner, tied).filter(|loss| !loss.1.is_empty()) {
            removals += cells.len();
            removed |= DigitSet::only(digit);
        }
        let (mut cells, mut most, mut total) = ([Cell::default(); LARGEST_SET], 0, 0);
        for (slot, cell) in cells.iter_mut().zip(self.cells.cells()) {
            let count = board.candidates(cell).len() as u16;
            (*slot, most, total) = (cell, most.max(count), total + count);
        }
        let is_plain = removed.len() == 1 && removed.is_subset(board.candidates(partner));
        let head = if is_plain { 10 } else { 20 } + most;
        let code = head * if total < 10 { 10 } else { 100 } + total;
        let kind = usize::from(most) - 2;
        let rank = Rank {
            score: scores.of(kind, 0),
            removals: Reverse(removals),
            padded_code: Reverse(if total < 10 { code * 10 } else { code }),
            cells,
            partner,
        };
        Wing { rank, kind, code, set: self, tied }
    }
}

impl<S: CellSet> Wing<S> {
    fn report(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let (Set { house, cells, digits }, partner) = (self.set, self.rank.partner);
        for (digit, cells) in self.set.victims(board, partner, self.tied) {
            search.eliminate_digit(board, cells, digit);
        }
        search.set_code(self.code);
        search.conclude(self.kind, 0, || {
            let set = AlmostLockedSet { house, cells: cells.cells().collect(), digits };
            let partner = AlmostLockedSet {
                house: board.houses_holding(S::only(partner)).next().unwrap_or(house),
                cells: vec![partner],
                digits: board.candidates(partner),
            };
            Evidence::Linkage(Linkage::Sets { sets: vec![set, partner], commons: vec![self.tied] })
        })
    }
}

impl Detector for LargeWing {
    fn kinds(&self) -> Vec<Kind> {
        KINDS[..self.size].iter().map(|&name| Kind { name, technique: self.id }).collect()
    }

    fn declaration(&self) -> Declaration {
        Declaration { largest: 0, ..Declaration::NONE }
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let (layout, request) = (board.layout(), search.request);
        let [_, two_or_more, three_or_more] = board.with_at_least();
        let bivalue: S = two_or_more - three_or_more;
        // A wing that was not there before has a changed cell in its set, or else a new partner.
        let changed =
            S::of(two_or_more.cells().filter(|&cell| board.cell_changed(cell, request.since)));
        search.with(
            #[inline(always)]
            |search, wings: &mut Vec<Wing<S>>| {
                wings.clear();
                let mut buffer = [0; 32];
                for house in layout.all_houses() {
                    if board.vacant(house).len() < self.size
                        || (changed & (bivalue | board.house(house))).is_empty()
                    {
                        continue;
                    }
                    let masks = board.digits_by_slot(house, &mut buffer);
                    let offered = small_masks(masks, self.size + 1);
                    for (slots, held) in Unions::new(masks, offered, self.size, 0, self.size + 1) {
                        let (cells, digits) =
                            (S::of(layout.cells_at(house, slots)), DigitSet::from_bits(held));
                        if digits.len() == self.size + 1 {
                            let partners = if (cells & changed).is_empty() {
                                bivalue & changed
                            } else {
                                bivalue
                            };
                            Set { house, cells, digits }.pair_up(
                                board,
                                partners,
                                request.scores,
                                wings,
                            );
                        }
                    }
                    if layout.size() > 9 {
                        request.watch.check()?;
                    }
                }
                wings.sort_by_key(|wing| wing.rank);
                // A set may lie in two houses.
                wings.dedup_by_key(|wing| wing.rank);
                wings.iter().try_for_each(|wing| wing.report(board, search))
            },
        )
    }
}
