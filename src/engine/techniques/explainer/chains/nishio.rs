//! What spares Nishio most of its branches.
//!
//! It stays on one digit and concludes only from conflicts. So it need not assume what is true, nor
//! anything about a digit that is as it was when last searched in vain.

use super::bits::Bits;
use super::forest::Plan;
use crate::engine::grid::{Board, CellSet, Digit, Mark, Pencil};
use crate::engine::techniques::Request;

/// Whether a candidate is true, if the solution is known.
#[inline(always)]
fn is_true(request: &Request<'_>, mark: Mark) -> Option<bool> {
    request.solution.map(|solution| solution[mark.cell.index()] == mark.digit.value())
}

pub(super) fn keep_refutable<const W: usize>(
    plan: &mut Plan<'_, W>,
    board: &Pencil,
    request: &Request<'_>,
) {
    let mut refutable = [Bits::EMPTY; 2];
    for (node, &mark) in (0..).zip(&plan.position.graph.marks) {
        if board.digit_changed(mark.digit, request.since) {
            match is_true(request, mark) {
                Some(is_true) => refutable[usize::from(!is_true)].insert(node),
                None => refutable.iter_mut().for_each(|nodes| nodes.insert(node)),
            }
        }
    }
    plan.assumptions = [0, 1].map(|on| plan.assumptions[on] & refutable[on]);
}

/// Whether some place of a digit, with the hidden singles that follow, leaves a house without it.
/// Mostly none does, and that takes no proofs to see. `houses` is scratch space.
#[inline(always)]
pub(super) fn has_conflict<S: CellSet>(
    board: &Board<S>,
    digit: Digit,
    request: &Request<'_>,
    houses: &mut Vec<S>,
) -> bool {
    let places = board.places(digit);
    houses.clear();
    houses.extend(board.layout().all_houses().map(|house| board.house(house) & places));
    houses.retain(|house| !house.is_empty());
    let mut untried = places;
    while let Some(cell) = untried.pop_first() {
        if is_true(request, Mark { cell, digit }) == Some(true) {
            continue;
        }
        let (mut open, mut filled) = (places - board.peers(cell), S::only(cell));
        // The houses take turns, until all have had one since the last single.
        let (mut next, mut quiet) = (0, 0);
        while quiet < houses.len() {
            let mut left = open & houses[next];
            (next, quiet) = (if next + 1 == houses.len() { 0 } else { next + 1 }, quiet + 1);
            if (left.len() < 2) & (left & filled).is_empty() {
                let Some(single) = left.pop_first() else { return true };
                (open, filled, quiet) = (open - board.peers(single), filled | S::only(single), 0);
            }
        }
        untried -= filled;
    }
    false
}
