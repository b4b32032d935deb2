//! The screen for pointing and claiming.

use std::array::from_fn;

use crate::engine::grid::Pencil;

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
