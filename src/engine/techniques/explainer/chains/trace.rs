//! The exact path of a static chain.
//!
//! The scale takes the path that a breadth-first search finds. That is the shortest one which
//! takes the earliest link at each fork, so with the distances known no search is needed.

use super::bits::{Bits, Node};
use super::footprint::Hop;
use super::position::Statement;
use super::reach::{Ripples, Web};

#[derive(Default)]
pub(super) struct Tracer<const W: usize> {
    ripples: Ripples<W>,
    pub(super) path: Vec<Hop>,
    end: Statement,
    rings: Vec<Bits<W>>,
}

impl<const W: usize> Tracer<W> {
    /// Sets where the paths to come will end.
    #[inline(always)]
    pub(super) fn aim(&mut self, web: &Web<'_, W>, end: Statement) {
        self.end = end;
        self.ripples.start(web, end.opposite());
        self.rings.clear();
    }

    /// Puts the statements from `root` to the end, which it must lead to, in [`path`](Self::path).
    #[inline(always)]
    pub(super) fn trace(&mut self, web: &Web<'_, W>, root: Statement) {
        let (graph, mut on) = (web.position.graph, root.node);
        self.path.clear();
        self.path.push(Hop { statement: root, through: None });
        let firsts = if root.on { graph.unit(root.node) } else { web.partners(root.node) };
        let mut links = 0;
        while !(self.ring(web, links) & firsts).any() && links < web.reach.depth() {
            links += 1;
        }
        if !root.on {
            on = self.cross(web, root.node, self.rings[links as usize]);
        }
        for links in (0..links as usize).rev() {
            let (ring, offs) = (self.rings[links], graph.weak(on, web.family.weak_in_cell()));
            let Some(&off) = offs.iter().find(|&&off| (web.partners(off) & ring).any()) else {
                return;
            };
            self.path.push(Hop { statement: Statement::off(off), through: None });
            on = self.cross(web, off, ring);
        }
        if !self.end.on {
            self.path.push(Hop { statement: self.end, through: None });
        }
    }

    /// The candidates that, if on, lead to the end through so many strong links. Ask in order.
    #[inline(always)]
    pub(super) fn ring(&mut self, web: &Web<'_, W>, links: u32) -> Bits<W> {
        if self.rings.len() == links as usize {
            self.rings.push(self.ripples.within(web.reach, links));
        }
        self.rings[links as usize]
    }

    /// Takes the first strong link from an off into a ring. Returns the on.
    #[inline(always)]
    fn cross(&mut self, web: &Web<'_, W>, off: Node, ring: Bits<W>) -> Node {
        let mut partners = web.position.partners(off, web.family);
        let (on, constraint) = partners.find(|&(on, _)| ring.contains(on)).unwrap_or_default();
        self.path.push(Hop { statement: Statement::on(on), through: Some(constraint) });
        on
    }

    /// A key by which the ends of paths from one root sort as the search comes to them.
    pub(super) fn order(&self, web: &Web<'_, W>) -> (usize, Vec<usize>) {
        let turn = |pair: &[Hop]| match pair[1].through {
            Some(constraint) => constraint.into(),
            None => {
                let offs = web.position.graph.weak(pair[0].statement.node, true).iter();
                offs.take_while(|&&off| off != pair[1].statement.node).count()
            }
        };
        (self.path.len(), self.path.windows(2).map(turn).collect())
    }
}
