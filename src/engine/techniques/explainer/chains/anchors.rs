//! Where a cycle that removes something can lie, which spares nearly every search for one.
//!
//! The victim of a cycle sees two places of its digit, the *anchors*. Each leads to the opposite
//! of the other, whether it is on or off, and the two ways make up the cycle.

use super::bits::{Bits, Node};
use super::position::Statement;
use super::reach::{Ripples, Web};

struct Pair {
    nodes: [Node; 2],
    /// The fewest strong links from the one being off to the other being on, and the reverse.
    links: [u32; 2],
}

#[derive(Default)]
pub(super) struct Anchors<const W: usize> {
    pairs: Vec<Pair>,
    ripples: [Ripples<W>; 2],
}

impl<const W: usize> Anchors<W> {
    /// Finds those of the cycles with up to one strong link more than the reach covers.
    #[inline(always)]
    pub(super) fn find(&mut self, web: &Web<'_, W>) {
        let Web { position, links, reach, family } = *web;
        let (graph, nodes) = (position.graph, links.nodes(family));
        self.pairs.clear();
        // The victim of two anchors that see each other may need the link that is not covered.
        for link in links.weak(family, false) {
            let [one, other] = link.ends;
            let victims = reach.if_on_within(one, 0) & reach.if_on_within(other, 0);
            if victims.any() & (reach.if_off(one) & links.all_partners(other)).any() {
                self.add(web, link.ends.map(|end| nodes[usize::from(end)]));
            }
        }
        for victim in reach.refuted().nodes() {
            let mut seen = graph.house_rows[usize::from(victim)] & links.linked(family);
            for one in seen.nodes() {
                seen -= graph.unit(one);
                let (end, near) = (links.end(one), graph.house_rows[usize::from(one)]);
                for other in ((seen & reach.if_on(end)) - near).nodes() {
                    if (reach.if_off(end) & web.partners(other)).any() {
                        self.add(web, [one, other]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, web: &Web<'_, W>, nodes @ [one, other]: [Node; 2]) {
        if self.pairs.iter().any(|pair| pair.nodes == nodes) {
            return;
        }
        let (reach, partners) = (web.reach, web.partners(other));
        self.ripples[0].start(web, Statement::off(one));
        let mut links = [u32::MAX; 2];
        for count in (0..=reach.depth()).rev() {
            if (self.ripples[0].within(reach, count) & partners).any() {
                links[0] = count + 1;
            }
            if reach.if_on_within(web.links.end(one), count).contains(other) {
                links[1] = count;
            }
        }
        if !links.contains(&u32::MAX) {
            self.pairs.push(Pair { nodes, links });
        }
    }

    /// The candidates on the cycles through a pair that have at most `most` strong links, and at
    /// most `surplus` more than the chain that refutes the pair's victim.
    #[inline(always)]
    pub(super) fn on_cycles(&mut self, web: &Web<'_, W>, most: u32, surplus: u32) -> Bits<W> {
        let (graph, reach, mut found) = (web.position.graph, web.reach, Bits::EMPTY);
        for &Pair { nodes, links } in &self.pairs {
            let most = most.min(links[0].saturating_add(surplus));
            if links[0] + links[1] > most {
                continue;
            }
            let mut on_ways = Bits::EMPTY;
            for on in [false, true] {
                let [from, to] = &mut self.ripples;
                from.start(web, Statement { node: nodes[0], on });
                to.start(web, Statement { node: nodes[1], on });
                // A link is on this way if each anchor turns off one of its ends soon enough.
                let (left, mut passed) = (most - links[usize::from(!on)], Bits::EMPTY);
                for before in 0..left.min(reach.depth() + 1) {
                    let offs = from.within(reach, before) & web.links.linked(web.family);
                    let beyond = to.within(reach, left - 1 - before);
                    for off in (offs - std::mem::replace(&mut passed, offs)).nodes() {
                        let ons = web.partners(off) & beyond;
                        if ons.any() {
                            on_ways |= ons | graph.unit(off);
                        }
                    }
                }
            }
            // A way that comes back through the same candidates is no cycle.
            let neighbours = |anchor: Node| (graph.weak_rows[usize::from(anchor)] & on_ways).len();
            if neighbours(nodes[0]) >= 2 && neighbours(nodes[1]) >= 2 {
                found |= on_ways;
            }
        }
        found
    }
}
