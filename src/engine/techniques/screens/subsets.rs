//! The screen for subsets and basic fish.

use crate::engine::cpu::Isa;
use crate::engine::grid::Pencil;
use crate::engine::lanes::{self, FIELD, Kernel, LaneSet, Lanes, spread_guards, where_empty};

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
