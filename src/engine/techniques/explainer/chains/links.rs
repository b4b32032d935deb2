//! The strong links of a position, and the weak links between their ends.
//!
//! Only the ends of strong links can lie within a static chain, so they get numbers of their own.

use std::ops::Range;

use super::bits::{Bits, Node};
use super::graph::{Constraint, Graph, with_tie_count};
use super::position::Position;
use super::tables::{append_bits, list_where, make_room, refill};

/// The number of a candidate that has a strong link. Those of bivalue cells come first.
pub(super) type End = u16;

const NO_END: End = End::MAX;

/// Which links a static chain may use. The order is their rank in a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    /// Links in houses only, and so one digit.
    X,
    /// Strong links in cells only.
    Y,
    Mixed,
}

impl Family {
    /// Whether weak links within a cell matter. In a Y chain they only lead straight back.
    #[inline(always)]
    pub(super) fn weak_in_cell(self) -> bool {
        self == Self::Mixed
    }
}

/// A weak link from an end to an earlier one of the same constraint.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Weak {
    pub(super) ends: [End; 2],
    /// The index of the link that goes on from the earlier end, or 0.
    onward: u32,
}

const NO_WEAK: Weak = Weak { ends: [NO_END; 2], onward: 0 };

#[derive(Default)]
pub(super) struct Links<const W: usize> {
    constraints: Vec<Constraint>,
    /// Per end, its node and the other ends of its strong links.
    nodes: Vec<Node>,
    partners: Vec<Bits<W>>,
    ends: Vec<End>,
    /// The nodes of all ends, and of those in bivalue cells.
    linked: Bits<W>,
    bivalue: Bits<W>,
    /// The first `in_cells` lie in cells. A link through two houses is listed twice.
    strong: Vec<[End; 2]>,
    in_cells: usize,
    /// From index 1: those between bivalue cells, the others in houses, and those in cells.
    weak: Vec<Weak>,
    weak_ends: [usize; 3],
    /// Per constraint, the link that its next end will have to its latest.
    latest: Vec<Weak>,
}

impl<const W: usize> Links<W> {
    #[inline(always)]
    pub(super) fn find(&mut self, position: &Position<'_, W>) {
        self.find_strong(position);
        let (graph, bivalue, all) = (position.graph, 2 * self.in_cells, self.nodes.len());
        refill(&mut self.latest, position.masks.len(), NO_WEAK);
        let mut count = 1;
        with_tie_count(
            graph.ties_per_node,
            #[inline(always)]
            |ties| {
                for (index, ends) in [0..bivalue, bivalue..all].into_iter().enumerate() {
                    count = self.add_weak(graph, ends.clone(), ties, 1..ties, count);
                    count = self.add_weak_in_groups(graph, ends, count);
                    self.weak_ends[index] = count;
                }
                self.weak_ends[2] = self.add_weak(graph, 0..all, ties, 0..1, count);
            },
        );
    }

    #[inline(always)]
    fn find_strong(&mut self, position: &Position<'_, W>) {
        let graph = position.graph;
        list_where(&mut self.constraints, position.masks, |mask| {
            let rest = mask & mask.wrapping_sub(1);
            (rest != 0) & (rest & rest.wrapping_sub(1) == 0)
        });
        self.in_cells = self.constraints.partition_point(|&constraint| graph.is_cell(constraint));
        let (cells, houses) = self.constraints.split_at(self.in_cells);
        let union = |all: Bits<W>, &constraint: &Constraint| all | graph.row(constraint);
        self.bivalue = cells.iter().fold(Bits::EMPTY, union) & position.live;
        self.linked = houses.iter().fold(self.bivalue, union) & position.live;
        self.nodes.clear();
        for nodes in [self.bivalue, self.linked - self.bivalue] {
            append_bits(&mut self.nodes, nodes.words());
        }
        refill(&mut self.ends, graph.len(), NO_END);
        self.partners.resize(self.nodes.len(), Bits::EMPTY);
        let (ends, partners) = (&mut self.ends[..], &mut self.partners[..]);
        for ((end, &node), partners) in (0..).zip(&self.nodes).zip(&mut *partners) {
            (ends[usize::from(node)], *partners) = (end, Bits::EMPTY);
        }
        self.strong.resize(self.constraints.len(), [0; 2]);
        let masks = position.masks;
        for (&constraint, link) in self.constraints.iter().zip(&mut self.strong) {
            let mask = masks[usize::from(constraint)];
            let (one, other) = (
                graph.first_member(constraint, mask),
                graph.first_member(constraint, mask & (mask - 1)),
            );
            let (first, second) = (ends[usize::from(one)], ends[usize::from(other)]);
            *link = [first, second];
            partners[usize::from(first)] |= graph.unit(other);
            partners[usize::from(second)] |= graph.unit(one);
        }
    }

    /// Links some ends to all earlier ones, through some of their ties. Returns the new count.
    ///
    /// Each gets its link to the latest, and then the links lead on. A loop for each end would
    /// mostly be mispredicted.
    #[inline(always)]
    fn add_weak(
        &mut self,
        graph: &Graph<W>,
        ends: Range<usize>,
        ties_per_node: usize,
        ties: Range<usize>,
        first: usize,
    ) -> usize {
        make_room(&mut self.weak, first + ends.len() * ties.len() * graph.layout.size() + 1);
        let (weak, latest, mut count) = (&mut self.weak[..], &mut self.latest[..], first);
        for (end, &node) in (ends.start as End..).zip(&self.nodes[ends]) {
            for tie in &graph.counted_ties(node, ties_per_node)[ties.clone()] {
                if tie.bit != 0 {
                    let latest = &mut latest[usize::from(tie.constraint)];
                    let is_link = latest.ends[1] != NO_END;
                    weak[count] = Weak { ends: [end, latest.ends[1]], ..*latest };
                    *latest = Weak { ends: [end; 2], onward: count as u32 * u32::from(is_link) };
                    count += usize::from(is_link);
                }
            }
        }
        let mut next = first;
        while next < count {
            let Weak { ends: [end, _], onward } = weak[next];
            let link = weak[onward as usize];
            weak[count] = Weak { ends: [end, link.ends[1]], ..link };
            (count, next) = (count + usize::from(onward != 0), next + 1);
        }
        count
    }

    /// [`add_weak`](Self::add_weak) for the peers that share no house.
    fn add_weak_in_groups(&mut self, graph: &Graph<W>, ends: Range<usize>, first: usize) -> usize {
        if graph.layout.groups().is_empty() {
            return first;
        }
        let mut weak = std::mem::take(&mut self.weak);
        weak.truncate(first);
        for (end, &node) in (ends.start as End..).zip(&self.nodes[ends]) {
            let peers = graph.house_rows[usize::from(node)] & self.linked;
            let in_groups =
                graph.ties(node).iter().fold(peers, |rest, tie| rest - graph.row(tie.constraint));
            let earlier = in_groups.nodes().map(|other| self.end(other)).filter(|&it| it < end);
            weak.extend(earlier.map(|other| Weak { ends: [end, other], onward: 0 }));
        }
        self.weak = weak;
        self.weak.len()
    }

    /// The node of each end that a family may need.
    #[inline(always)]
    pub(super) fn nodes(&self, family: Family) -> &[Node] {
        if family == Family::Y { &self.nodes[..2 * self.in_cells] } else { &self.nodes }
    }

    /// [`nodes`](Self::nodes) as a set.
    #[inline(always)]
    pub(super) fn linked(&self, family: Family) -> Bits<W> {
        if family == Family::Y { self.bivalue } else { self.linked }
    }

    /// The number of a node that has a strong link.
    #[inline(always)]
    pub(super) fn end(&self, node: Node) -> End {
        self.ends[usize::from(node)]
    }

    #[inline(always)]
    pub(super) fn strong(&self, family: Family) -> &[[End; 2]] {
        match family {
            Family::X => &self.strong[self.in_cells..],
            Family::Y => &self.strong[..self.in_cells],
            Family::Mixed => &self.strong,
        }
    }

    #[inline(always)]
    pub(super) fn weak(&self, family: Family, in_cells: bool) -> &[Weak] {
        let class = usize::from(family != Family::Y) + usize::from(in_cells);
        &self.weak[1..self.weak_ends[class]]
    }

    /// What the off of an end turns on by links of any kind.
    #[inline(always)]
    pub(super) fn all_partners(&self, end: End) -> Bits<W> {
        self.partners[usize::from(end)]
    }

    /// What the off of a node turns on.
    #[inline(always)]
    pub(super) fn partners(&self, graph: &Graph<W>, node: Node, family: Family) -> Bits<W> {
        let all = self.partners.get(usize::from(self.end(node))).copied().unwrap_or(Bits::EMPTY);
        match family {
            Family::X => all & graph.house_rows[usize::from(node)],
            Family::Y => all - graph.house_rows[usize::from(node)],
            Family::Mixed => all,
        }
    }
}
