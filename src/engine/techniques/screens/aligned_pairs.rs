//! The screen for XY-Wing, XYZ-Wing and aligned pair exclusion.

use crate::engine::grid::{Board, CellSet, Digit, Narrow};
use crate::engine::techniques::{Basic, Basics};

/// Those of the three that may remove something.
///
/// In each, the victim x would empty a cell: for every other candidate y of that cell, the two see
/// an *excluder* {x,y}. If that cell is {x,y} itself, it is a naked pair, which may be `ruled_out`.
#[inline(always)]
pub(crate) fn wings_and_aligned_pairs(board: &Board<Narrow>, ruled_out: Basics) -> Basics {
    let [_, two_or_more, three_or_more] = board.with_at_least();
    let bivalue = two_or_more - three_or_more;
    let mut places = [Narrow::EMPTY; 9];
    for (digit, places) in places.iter_mut().enumerate() {
        *places = board.places(Digit::new(digit));
    }
    // For x and y, the places of y that see no excluder.
    let mut spared = [places; 9];
    for excluder in bivalue.cells() {
        let digits = board.candidates(excluder).bits();
        let (x, y) = (digits.trailing_zeros() as usize, digits.ilog2() as usize);
        spared[x][y] -= board.peers(excluder);
        spared[y][x] -= board.peers(excluder);
    }
    let pairs = if ruled_out.contains(Basic::NakedPair) { bivalue } else { Narrow::EMPTY };
    let mut possible = Basics::EMPTY;
    for (x, spared) in spared.iter_mut().enumerate() {
        spared[x] &= pairs;
        for cell in spared.iter().fold(two_or_more, |cells, &spared| cells - spared).cells() {
            let (digits, near) = (board.candidates(cell), board.peers(cell));
            let mut victims = places[x];
            for y in digits {
                victims &= match y.index() == x {
                    true => near,
                    false => {
                        let excluders = (bivalue & near & places[x] & board.places(y)).cells();
                        excluders.fold(Narrow::EMPTY, |all, excluder| all | board.peers(excluder))
                    }
                };
            }
            if !victims.is_empty() {
                possible |= match (digits.len(), places[x].contains(cell)) {
                    (2, false) => Basics::of(&[Basic::XyWing, Basic::AlignedPair]),
                    (3, true) => Basics::of(&[Basic::XyzWing, Basic::AlignedPair]),
                    _ => Basics::only(Basic::AlignedPair),
                };
            }
        }
    }
    possible
}
