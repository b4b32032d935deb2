//! Aligned pair and triple exclusion.
//!
//! List the ways to fill two or three *base* cells. A way is impossible if it gives two peers the
//! same digit, or if it takes every candidate from an *excluder*, a small cell that sees them all.
//! A candidate that occurs in no possible way is false. If r1c1 {1,5} and r2c4 {2,3} both see a
//! {1,2} and a {1,3}, r1c1 is not 1. It does not assume a unique solution.

use crate::engine::grid::{Board, Cell, CellSet, DigitSet};
use crate::engine::techniques::{
    Basic, Declaration, Detector, Evidence, Flow, Kind, Scale, Search,
};

pub(crate) struct AlignedExclusion {
    pub(crate) id: &'static str,
    /// The number of base cells, and the most candidates that an excluder has.
    pub(crate) size: usize,
    pub(crate) scale: Scale,
}

impl Detector for AlignedExclusion {
    fn kinds(&self) -> Vec<Kind> {
        vec![Kind::new(self.id)]
    }

    fn declaration(&self) -> Declaration {
        Declaration::ordered(if self.size == 2 { Basic::AlignedPair } else { Basic::AlignedTriple })
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let at_least: [S; 4] = board.with_at_least();
        let small = at_least[1] - at_least[self.size];
        let since = search.request.since;
        let (mut eligible, mut changed) = (S::EMPTY, S::EMPTY);
        for cell in at_least[1].cells() {
            if (small & board.peers(cell)).len() >= 2 {
                eligible.insert(cell);
            }
            if board.cell_changed(cell, since) {
                changed.insert(cell);
            }
        }
        let mut earlier = S::EMPTY;
        for second in eligible.cells() {
            // The cells that see two of its excluders.
            let (mut once, mut twice) = (S::EMPTY, S::EMPTY);
            for excluder in (small & board.peers(second)).cells() {
                twice |= once & board.peers(excluder);
                once |= board.peers(excluder);
            }
            let mut before_first = S::EMPTY;
            for first in (earlier & twice).cells() {
                let excluders = small & board.peers(first) & board.peers(second);
                if self.size == 3 {
                    let pair = Pair {
                        board,
                        cells: [first, second],
                        excluders,
                        changed,
                        scale: self.scale,
                    };
                    // A triple has been tried already if one of these two could be its third.
                    let (mut offered, are_peers) =
                        (small & twice, board.peers(first).contains(second));
                    for (cell, before) in [(first, before_first), (second, earlier)] {
                        if small.contains(cell) {
                            offered -= if are_peers { before } else { before & board.peers(cell) };
                        }
                    }
                    pair.extend(search, offered)?;
                    before_first.insert(first);
                } else if !((excluders | S::of([first, second])) & changed).is_empty() {
                    let unused = unused_of_pair(board, [first, second], excluders);
                    report(board, search, &[first, second], &unused, excluders)?;
                }
            }
            earlier.insert(second);
            if board.layout().size() > 9 {
                search.request.watch.check()?;
            }
        }
        Ok(())
    }
}

/// The first two cells of a triple.
struct Pair<'a, S> {
    board: &'a Board<S>,
    cells: [Cell; 2],
    excluders: S,
    changed: S,
    scale: Scale,
}

impl<S: CellSet> Pair<'_, S> {
    /// Tries as the third cell each of `offered` that sees one of the two.
    #[inline(always)]
    fn extend(&self, search: &mut Search<'_>, offered: S) -> Flow {
        let (board, [first, second]) = (self.board, self.cells);
        let base = S::of(self.cells);
        let mut thirds = (offered & (board.peers(first) | board.peers(second))) - base;
        if ((base | self.excluders) & self.changed).is_empty() {
            thirds &= self.changed;
        }
        let mut fruitful = S::EMPTY;
        for third in thirds.cells() {
            let excluders = self.excluders & board.peers(third);
            if excluders.len() >= 2
                && !((base | excluders | S::only(third)) & self.changed).is_empty()
                && unused_of_triple(board, [first, second, third], excluders)
                    != [DigitSet::EMPTY; 3]
            {
                fruitful.insert(third);
            }
        }
        if fruitful.is_empty() { Ok(()) } else { self.report_in_peer_order(search, fruitful) }
    }

    fn report_in_peer_order(&self, search: &mut Search<'_>, mut thirds: S) -> Flow {
        let (board, [first, second]) = (self.board, self.cells);
        let [near_first, near_second] =
            self.cells.map(|cell| self.scale.peers_among(board, cell, thirds));
        for third in near_first.chain(near_second) {
            if thirds.contains(third) {
                thirds.remove(third);
                let (base, excluders) =
                    ([first, second, third], self.excluders & board.peers(third));
                report(board, search, &base, &unused_of_triple(board, base, excluders), excluders)?;
            }
        }
        Ok(())
    }
}

/// Whether three cells, in some order, are a triple that removes anything.
#[inline(always)]
pub(crate) fn triple_excludes<S: CellSet>(board: &Board<S>, base: [Cell; 3], small: S) -> bool {
    let [first, second, third] = base.map(|cell| board.peers(cell));
    let excluders = small & first & second & third;
    excluders.len() >= 2
        && !(S::of(base) & small & (first | second | third)).is_empty()
        && unused_of_triple(board, base, excluders) != [DigitSet::EMPTY; 3]
}

/// The digits that the last base cell cannot take once the others have taken `taken`.
#[inline(always)]
fn barred<S: CellSet>(board: &Board<S>, excluders: S, taken: DigitSet) -> DigitSet {
    let mut barred = 0;
    for excluder in excluders.cells() {
        barred |= barred_by((board.candidates(excluder) - taken).bits());
    }
    DigitSet::from_bits(barred)
}

/// An excluder bars the one digit that it has left, or all if it has none.
#[inline(always)]
pub(crate) fn barred_by(left: u32) -> u32 {
    all_if(left == 0) | (left & all_if(left & left.wrapping_sub(1) == 0))
}

/// Every digit if the two cells must differ, and none if they need not.
#[inline(always)]
fn shared<S: CellSet>(board: &Board<S>, one: Cell, other: Cell) -> DigitSet {
    DigitSet::from_bits(all_if(board.peers(one).contains(other)))
}

/// For each base cell, the candidates that no possible way uses.
#[inline(always)]
fn unused_of_pair<S: CellSet>(board: &Board<S>, base: [Cell; 2], excluders: S) -> [DigitSet; 2] {
    let options = base.map(|cell| board.candidates(cell));
    let (mut unused, clash) = (options, shared(board, base[0], base[1]));
    for first in options[0].into_iter().map(DigitSet::only) {
        let second = options[1] - (first & clash) - barred(board, excluders, first);
        if !second.is_empty() {
            unused = [unused[0] - first, unused[1] - second];
        }
    }
    unused
}

/// It tries four digits of the first cell with four of the second at once, in vector lanes.
#[inline(always)]
fn unused_of_triple<S: CellSet>(board: &Board<S>, base: [Cell; 3], excluders: S) -> [DigitSet; 3] {
    let digits = |cell: usize| board.candidates(base[cell]).bits();
    let options = [digits(0), digits(1), digits(2)];
    let clash = |one: usize, other: usize| shared(board, base[one], base[other]).bits();
    let (clashes, mut used) = ([clash(0, 1), clash(0, 2), clash(1, 2)], [0; 3]);
    let mut firsts_left = options[0];
    while firsts_left != 0 {
        let ([a, b, c, d], mut seconds_left) = (take_four(&mut firsts_left), options[1]);
        let firsts = [[a; 4], [b; 4], [c; 4], [d; 4]];
        while seconds_left != 0 {
            let seconds = [take_four(&mut seconds_left); 4];
            let (firsts, seconds, mut thirds) =
                (firsts.as_flattened(), seconds.as_flattened(), [0; 16]);
            for (lane, third) in thirds.iter_mut().enumerate() {
                let (first, second) = (firsts[lane], seconds[lane]);
                let repeats = (first & clashes[1]) | (second & clashes[2]);
                *third = options[2] & !repeats & all_if(first & second & clashes[0] == 0);
            }
            for excluder in excluders.cells() {
                let digits = board.candidates(excluder).bits();
                for (lane, third) in thirds.iter_mut().enumerate() {
                    *third &= !barred_by(digits & !(firsts[lane] | seconds[lane]));
                }
            }
            for (lane, &third) in thirds.iter().enumerate() {
                let is_way = all_if(third != 0);
                used[0] |= firsts[lane] & is_way;
                used[1] |= seconds[lane] & is_way;
                used[2] |= third;
            }
        }
    }
    let unused = |cell: usize| DigitSet::from_bits(options[cell] & !used[cell]);
    [unused(0), unused(1), unused(2)]
}

/// Moves the lowest four bits into a word each. The lowest stands in for any that are lacking.
#[inline(always)]
fn take_four(bits: &mut u32) -> [u32; 4] {
    let mut four = [*bits & bits.wrapping_neg(); 4];
    for word in &mut four {
        let bit = *bits & bits.wrapping_neg();
        *bits ^= bit;
        *word = if bit == 0 { *word } else { bit };
    }
    four
}

#[inline(always)]
fn all_if(holds: bool) -> u32 {
    u32::from(holds).wrapping_neg()
}

#[inline(always)]
fn report<S: CellSet>(
    board: &Board<S>,
    search: &mut Search<'_>,
    base: &[Cell],
    unused: &[DigitSet],
    excluders: S,
) -> Flow {
    for (&cell, &digits) in base.iter().zip(unused) {
        search.eliminate_in_cell(board, cell, digits);
    }
    search.conclude(0, 0, || Evidence::Exclusion {
        base: base.to_vec(),
        excluders: excluders.cells().collect(),
    })
}
