//! Quick tests, for classic grids, that spare a detector a search which would find nothing.
//!
//! Each may raise a false alarm, but none misses a deduction.

use std::array::from_fn;

use super::explainer::{barred_by, triple_excludes};
use crate::engine::cpu::Isa;
use crate::engine::grid::{Board, Cell, CellSet, DigitSet, Narrow, Pencil};
use crate::engine::lanes::{
    self, FIELD, Kernel, LaneSet, Lanes, set_bits, spread_guards, where_empty,
};

/// Whether a box may point, and whether a line may claim.
#[inline(always)]
pub(crate) fn intersections(board: &Pencil) -> (bool, bool) {
    let Some(cells) = board.masks().first_chunk::<81>() else { return (true, true) };
    let (mut pointing, mut claiming) = (0, 0);
    for (across, along) in [(9, 1), (1, 9)] {
        for band in 0..3 {
            // The digits of each three cells that a line of this band shares with a box.
            let triads: [[u32; 3]; 3] = from_fn(|line| {
                from_fn(|part| {
                    let first = (band * 3 + line) * across + part * 3 * along;
                    cells[first] | cells[first + along] | cells[first + 2 * along]
                })
            });
            for line in 0..3 {
                for part in 0..3 {
                    let rest_of_box = triads[(line + 1) % 3][part] | triads[(line + 2) % 3][part];
                    let rest_of_line = triads[line][(part + 1) % 3] | triads[line][(part + 2) % 3];
                    pointing |= triads[line][part] & rest_of_line & !rest_of_box;
                    claiming |= triads[line][part] & rest_of_box & !rest_of_line;
                }
            }
        }
    }
    (pointing != 0, claiming != 0)
}

/// Whether a subset of any size removes something, and whether a basic fish does.
///
/// In a house, draw an arrow from the true digit of each cell to its other candidates. Moving the
/// digits round a ring of arrows fills the house another way, so a subset can remove just those
/// candidates whose arrow is on no ring. The same holds for the rows and columns of one digit.
#[inline(always)]
pub(crate) fn subsets_and_fish(board: &Pencil, solution: &[u8]) -> (bool, bool) {
    const ROW_MASKS: usize = 81 + 9 * 9;

    let (Some(masks), Some(solution)) =
        (board.masks().first_chunk::<324>(), solution.first_chunk::<81>())
    else {
        return (true, true);
    };
    let mut arrows = [[0; 16]; 9];
    for row in 0..9 {
        let (band, line) = (FIELD * (row as u32 / 3), row % 3);
        for column in 0..9 {
            let digit = usize::from(solution[row * 9 + column].wrapping_sub(1)).min(8);
            let (stack, mask) = (column / 3, masks[row * 9 + column]);
            arrows[digit][stack] |= mask << band;
            arrows[digit][3 + line] |= mask << band;
            arrows[digit][6 + column % 3] |= mask << (FIELD * stack as u32);
            arrows[column][FISH + digit % 4] |=
                masks[ROW_MASKS + row * 9 + digit] << (FIELD * (digit as u32 / 4));
        }
    }
    let one_way = lanes::dispatch(Isa::Avx2, OneWay(&arrows));
    (one_way % (1 << FISH) != 0, one_way >> FISH != 0)
}

/// The first word of [`OneWay`] that has digits in its fields. Those before have houses.
const FISH: usize = 9;

/// Finds the words with a field in which an arrow from one of nine points is on no ring.
struct OneWay<'a>(&'a [[u32; 16]; 9]);

impl Kernel for OneWay<'_> {
    type Output = LaneSet;

    #[inline(always)]
    fn run<V: Lanes>(self) -> LaneSet {
        let (zero, mut words) = (V::splat(0), 0);
        for first in (0..16).step_by(V::COUNT) {
            let mut reached = [zero; 9];
            for (reached, arrows) in reached.iter_mut().zip(self.0) {
                *reached = V::load(&arrows[first..]);
            }
            for stop in 0..9 {
                let onward = reached[stop];
                for reached in &mut reached {
                    *reached = *reached | onward & spread_guards(*reached << (9 - stop as u32));
                }
            }
            // If every arrow is on a ring, two points reach either the same points or none in common.
            let mut one_way = zero;
            for (index, &one) in reached.iter().enumerate() {
                for &other in &reached[..index] {
                    one_way = one_way | (one ^ other) & !where_empty(one & other);
                }
            }
            words |= (V::ALL & !one_way.equal_lanes(zero)) << first;
        }
        words
    }
}

/// Whether aligned pair exclusion may remove something, given that pairs and wings do not.
///
/// To remove x it needs an excluder {x,y} for each other candidate y of the second cell. With
/// fewer than three of them, it would be a naked pair or a wing.
#[inline(always)]
pub(crate) fn aligned_pairs<S: CellSet>(board: &Board<S>) -> bool {
    let [_, two_or_more, three_or_more] = board.with_at_least();
    for digit in board.layout().digits() {
        let excluders = board.places(digit) & (two_or_more - three_or_more);
        let (mut once, mut twice, mut thrice) = (S::EMPTY, S::EMPTY, S::EMPTY);
        for excluder in excluders.cells() {
            thrice |= twice & board.peers(excluder);
            twice |= once & board.peers(excluder);
            once |= board.peers(excluder);
        }
        for second in (thrice & three_or_more).cells() {
            let mut firsts = thrice & board.places(digit);
            if firsts.contains(second) {
                firsts &= board.peers(second);
            }
            for first in firsts.cells() {
                let common = (excluders & board.peers(first) & board.peers(second)).cells();
                if board.candidates(second).is_subset(
                    common.fold(DigitSet::EMPTY, |all, cell| all | board.candidates(cell)),
                ) {
                    return true;
                }
            }
        }
    }
    false
}

/// Whether aligned triple exclusion may remove something, given that intersections, subsets and
/// aligned pairs do not.
///
/// Then it is futile if the excluders and the two cells beside the victim lie in one house. So the
/// base is a whole *triad*, where a line meets a box, or else those two cells lie in two opposite
/// corners of a rectangle of triads, and the excluders in the other two.
#[inline(always)]
pub(crate) fn aligned_triples(board: &Board<Narrow>) -> bool {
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
    /// The number of its excluders, and their digits.
    count: u32,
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
    // Each of the two has at most one digit that no excluder has, and it is the same for both.
    let (others, mut usable) = (!(corners[0].digits | corners[1].digits), 0u32);
    let mask = |index: usize| base[index / 3].masks[index % 3];
    for index in 0..6 {
        usable |=
            u32::from((mask(index) != 0) & ((mask(index) & others).count_ones() < 2)) << index;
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
