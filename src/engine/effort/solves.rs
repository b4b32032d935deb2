//! Simulated solves of a classic grid, by a player who is shown every single on offer.
//!
//! In whatever order singles are filled, they run out in the same position. So all solves meet the
//! same impasses after the same number of steps, and between two of those they advance side by side.

use std::sync::LazyLock;

use super::impasse::Impasse;
use crate::engine::cpu;
use crate::engine::generate::Dice;
use crate::engine::lanes::{self, Kernel, Lanes, set_bits};
use crate::engine::techniques::singles_on_offer::{
    Blanks, IN_BOX, IN_COLUMN, IN_ROW, MOST_BLANKS, NAKED, Seating, candidates_in,
};

const SOLVES: usize = 32;
/// Counts as on offer beside the singles, so that a search for what is not there has an end.
const GIVING_UP: f64 = 0.1;
/// How readily a player notices a single of a box, of a line and of a cell, relative to the others.
const NOTICE: [usize; 3] = [8, 3, 1];

/// Every puzzle has the same luck. Each solve takes the next draw for each blank.
static DRAWS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut dice = Dice::new(0, 0);
    (0..SOLVES * MOST_BLANKS).map(|_| dice.draw()).collect()
});

/// The means of all solves: the search for any hidden single, that for one of a box, and the impasses.
pub(super) fn simulate(givens: &[u8; 81], solution: &[u8; 81]) -> [f64; 3] {
    lanes::dispatch(cpu::isa(), Solves { givens, solution })
}

struct Solves<'a> {
    givens: &'a [u8; 81],
    solution: &'a [u8; 81],
}

/// For each solve and step, the hidden singles on offer: those of boxes, and all.
type Offers = [[[u8; MOST_BLANKS]; 2]; SOLVES];

impl Kernel for Solves<'_> {
    type Output = [f64; 3];

    #[inline(always)]
    fn run<V: Lanes>(self) -> [f64; 3] {
        let (Self { givens, solution }, draws) = (self, &DRAWS[..]);
        let steps = givens.iter().filter(|&&given| given == 0).count();
        let (mut values, mut candidates) = (*givens, candidates_in(givens));
        let (mut blanks, mut offers) = (Blanks::NONE, [[[0; MOST_BLANKS]; 2]; SOLVES]);
        let (mut step, mut impasses) = (0, 0);
        loop {
            let mut rivals = [blanks.set_up(&candidates, solution, Seating::ByCell); SOLVES];
            let mut empty = [blanks.all(); SOLVES];
            'singles: loop {
                for solve in 0..SOLVES {
                    let (rivals, empty) = (&mut rivals[solve], &mut empty[solve]);
                    let in_boxes = rivals.singles::<V>(IN_BOX) & *empty;
                    let in_lines = rivals.singles::<V>(IN_COLUMN) | rivals.singles::<V>(IN_ROW);
                    let hidden = in_boxes | in_lines & *empty;
                    let naked = rivals.singles::<V>(NAKED) & *empty & !hidden;
                    if hidden | naked == 0 {
                        break 'singles;
                    }
                    offers[solve][0][step] = in_boxes.count_ones() as u8;
                    offers[solve][1][step] = hidden.count_ones() as u8;
                    let singles = [in_boxes, hidden ^ in_boxes, naked];
                    let seat = first_seen::<V>(singles, draws[solve * steps + step]) % MOST_BLANKS;
                    rivals.strike::<V>(&blanks.strikes[seat]);
                    *empty ^= 1 << seat;
                }
                step += 1;
            }
            if step == steps {
                let [search, box_search] = total_search(&offers, steps);
                return [search / SOLVES as f64, box_search / SOLVES as f64, impasses.into()];
            }
            for seat in set_bits(blanks.all() ^ empty[0]) {
                let cell = usize::from(blanks.cells[NAKED][seat]);
                values[cell] = solution[cell];
            }
            for (digits, left) in candidates.iter_mut().zip(candidates_in(&values)) {
                *digits &= left;
            }
            impasses += Impasse::work_until_a_single(&mut candidates, solution);
        }
    }
}

/// The seat of the single that the player happens to see first. Each is listed under the easiest
/// way to see it.
#[inline(always)]
fn first_seen<V: Lanes>(singles: [u64; 3], draw: u64) -> usize {
    let in_boxes = NOTICE[0] * singles[0].count_ones() as usize;
    let hidden = in_boxes + NOTICE[1] * singles[1].count_ones() as usize;
    let draw = Dice::scale(draw, hidden + NOTICE[2] * singles[2].count_ones() as usize);
    // Chosen by index, since a branch on a random number would often be mispredicted.
    let way = usize::from(draw >= in_boxes) + usize::from(draw >= hidden);
    let skipped = [
        draw / NOTICE[0],
        draw.wrapping_sub(in_boxes) / NOTICE[1],
        draw.wrapping_sub(hidden) / NOTICE[2],
    ];
    V::nth_bit(singles[way], skipped[way] as u32) as usize
}

#[inline(always)]
fn total_search(offers: &Offers, steps: usize) -> [f64; 2] {
    let (mut search, mut box_search) = (0.0, 0.0);
    for [in_boxes, hidden] in offers {
        // The divisions can share vectors. The sums keep their order, and so their rounding.
        let mut terms = [[0.0; MOST_BLANKS]; 2];
        for step in 0..MOST_BLANKS {
            let blanks = f64::from(steps as i32 - step as i32);
            terms[0][step] = blanks / (f64::from(hidden[step]) + GIVING_UP);
            terms[1][step] = blanks * blanks / (f64::from(in_boxes[step]) + GIVING_UP);
        }
        for (any, of_box) in terms[0].iter().zip(&terms[1]).take(steps) {
            (search, box_search) = (search + any, box_search + of_box);
        }
    }
    [search, box_search]
}
