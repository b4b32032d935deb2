//! A proof that forcing chains up to some score, with singles, will finish a classic grid.
//!
//! A forcing chain outlasts any other step: it stays whole, or else one of its statements is
//! decided and singles draw its conclusion. So make the removals of all such chains at once, fill in
//! the singles, and repeat. If that fills the grid, then every unfinished grid that the real solve
//! comes to has a single or one of those chains.

use super::bits::Bits;
use super::links::Family;
use super::position::Position;
use super::ranking::{Chain, kinds};
use super::simple::Simple;
use crate::engine::techniques::{Places, Scores, Truth};

/// Longer chains are rare, and the proof holds without them.
const MOST_LINKS: u32 = 12;

#[derive(Default)]
pub(super) struct Foresight {
    masks: Vec<u32>,
}

impl Foresight {
    /// `simple` has just searched the position, and is of no use for tracing afterwards.
    pub(super) fn suffices<const W: usize>(
        &mut self,
        simple: &mut Simple<W>,
        position: &Position<'_, W>,
        (mut places, truth): (Places, &Truth),
        (scores, paid): (&Scores, u16),
    ) -> bool {
        let Some(&Chain { score, .. }) = simple.chains.first() else { return false };
        // A chain that does not raise the rating is worth no more than one round.
        let (raises_rating, paid) = (score > paid, paid.max(score));
        let depths = [Family::Mixed, Family::X].map(|family| {
            let is_paid = |links: u32| {
                kinds(family).1.is_some_and(|kind| scores.of(kind, 2 * links + 2) <= paid)
            };
            (family, (1..=MOST_LINKS).take_while(|&links| is_paid(links)).count() as u32)
        });
        let (graph, mut live) = (position.graph, position.live);
        self.masks.clear();
        self.masks.extend_from_slice(position.masks);
        Bits::<W>::tuned(
            #[inline(always)]
            || loop {
                let later = Position { masks: &self.masks, live, ..*position };
                let mut refuted = Bits::EMPTY;
                for (family, depth) in depths {
                    // The first round finds the X chains at hand. In later ones they seldom add any.
                    if depth > 0 && (live == position.live || !refuted.any()) {
                        refuted |= simple.web(&later, family, depth).reach.refuted_within(depth);
                    }
                }
                if !refuted.any() {
                    return false;
                }
                refuted.nodes().for_each(|node| places.remove(graph.mark(node)));
                truth.singles(&mut places, true);
                if places.is_empty() || !raises_rating {
                    return places.is_empty();
                }
                let left = graph.nodes_where(|mark| places.has(mark));
                for node in (std::mem::replace(&mut live, left) - left).nodes() {
                    for tie in graph.ties(node) {
                        self.masks[usize::from(tie.constraint)] &= !tie.bit;
                    }
                }
            },
        )
    }
}
