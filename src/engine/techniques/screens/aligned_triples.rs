//! The screen for aligned triple exclusion.

use crate::engine::grid::{Board, Cell, CellSet, DigitSet, Narrow, Pencil, Time};
use crate::engine::lanes::set_bits;
use crate::engine::techniques::explainer::{barred_by, triple_excludes};

/// Whether aligned triple exclusion may remove something, given that intersections, subsets and
/// aligned pairs do not.
///
/// Then it is futile if the excluders and the two cells beside the victim lie in one house. So the
/// base is a whole *triad*, where a line meets a box, or else those two cells lie in two opposite
/// corners of a rectangle of triads, and the excluders in the other two.
///
/// Nothing was found at the time `since`. Every cell that bears on a rectangle lies in its band.
#[inline(always)]
pub(crate) fn aligned_triples(board: &Board<Narrow>, since: Time) -> bool {
    let at_least: [Narrow; 4] = board.with_at_least();
    let small = at_least[1] - at_least[3];
    for (across, along, band) in (0..3).flat_map(|band| [(9, 1, band), (1, 9, band)]) {
        let mut triads = [Triad::default(); 9];
        for (index, triad) in triads.iter_mut().enumerate() {
            let first = (band * 3 + index / 3) * across + index % 3 * 3 * along;
            *triad = Triad::of(board, [first, first + along, first + 2 * along].map(Cell::new));
            if !triad.masks.contains(&0) && triple_excludes(board, triad.cells, small) {
                return true;
            }
        }
        let cells = triads.iter().flat_map(|triad| triad.cells);
        if !cells.fold(false, |any, cell| any | board.cell_changed(cell, since)) {
            continue;
        }
        for (upper, lower) in [(0, 3), (0, 6), (3, 6)] {
            for (one, other) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
                let base = [&triads[upper + one], &triads[lower + other]];
                if corners_exclude(
                    board,
                    small,
                    base,
                    [&triads[upper + other], &triads[lower + one]],
                ) {
                    return true;
                }
            }
        }
    }
    false
}

#[derive(Clone, Copy, Default)]
struct Triad {
    cells: [Cell; 3],
    masks: [u32; 3],
    /// The masks of its excluders, with all bits set for its other cells.
    excluders: [u32; 3],
    /// The number of its excluders, of those with two candidates, and their digits.
    count: u32,
    bivalue: u32,
    digits: u32,
}

impl Triad {
    #[inline(always)]
    fn of(board: &Pencil, cells: [Cell; 3]) -> Self {
        let mut triad = Self { cells, ..Self::default() };
        for (index, &cell) in cells.iter().enumerate() {
            let mask = board.candidates(cell).bits();
            let is_small = u32::from(matches!(mask.count_ones(), 2 | 3));
            (triad.masks[index], triad.excluders[index]) = (mask, mask | is_small.wrapping_sub(1));
            triad.count += is_small;
            triad.bivalue += u32::from(mask.count_ones() == 2);
            triad.digits |= mask & is_small.wrapping_neg();
        }
        triad
    }
}

/// Whether two cells of the `base` triads and any third remove something from the third.
#[inline(always)]
fn corners_exclude(
    board: &Board<Narrow>,
    small: Narrow,
    base: [&Triad; 2],
    corners: [&Triad; 2],
) -> bool {
    // A digit that no excluder has must be the victim's, or one that the two compete for. Short of
    // a simpler technique, either case takes two excluders with two candidates.
    let most_others = u32::from(corners[0].bivalue + corners[1].bivalue >= 2);
    let (others, mut usable) = (!(corners[0].digits | corners[1].digits), 0u32);
    let mask = |index: usize| base[index / 3].masks[index % 3];
    for index in 0..6 {
        usable |=
            u32::from((mask(index) != 0) & ((mask(index) & others).count_ones() <= most_others))
                << index;
    }
    if (corners[0].count + corners[1].count < 2) | (usable.count_ones() < 2) {
        return false;
    }
    let ([a, b, c], [d, e, f]) = (corners[0].excluders, corners[1].excluders);
    let excluders = [a, b, c, d, e, f, u32::MAX, u32::MAX];
    for second in set_bits(usable & (usable - 1)) {
        for first in set_bits(usable & ((1 << second) - 1)) {
            if ((mask(first) | mask(second)) & others).count_ones() > 1 {
                continue;
            }
            let victims = barred_by_every_way(
                [mask(first), mask(second)],
                first / 3 == second / 3,
                &excluders,
            );
            if victims.is_empty() {
                continue;
            }
            let [first, second] = [first, second].map(|index| base[index / 3].cells[index % 3]);
            let (mut once, mut twice) = (Narrow::EMPTY, Narrow::EMPTY);
            for cell in
                corners.iter().flat_map(|corner| corner.cells).filter(|&it| small.contains(it))
            {
                twice |= once & board.peers(cell);
                once |= board.peers(cell);
            }
            let places =
                victims.into_iter().fold(Narrow::EMPTY, |all, digit| all | board.places(digit));
            for third in ((twice & places) - Narrow::of([first, second])).cells() {
                if triple_excludes(board, [first, second, third], small) {
                    return true;
                }
            }
        }
    }
    false
}

/// The digits that each way to fill two cells either takes or leaves as the last of an excluder.
#[inline(always)]
fn barred_by_every_way(masks: [u32; 2], must_differ: bool, excluders: &[u32; 8]) -> DigitSet {
    let mut barred = 0x1ff;
    for first in set_bits(masks[0]) {
        for second in set_bits(masks[1] & !(u32::from(must_differ) << first)) {
            let taken = 1 << first | 1 << second;
            barred &= excluders.iter().fold(taken, |all, mask| all | barred_by(mask & !taken));
        }
        if barred == 0 {
            break;
        }
    }
    DigitSet::from_bits(barred)
}
