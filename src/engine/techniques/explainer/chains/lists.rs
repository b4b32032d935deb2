//! The tables of a graph that only branches and traced paths need.

use super::bits::Node;
use super::graph::{Constraint, Graph, NO_NODE};
use super::tables::make_room;
use crate::engine::grid::Mark;

#[derive(Clone)]
pub(super) struct Lists {
    /// The weak links of each node in order.
    weak: Vec<Node>,
    /// Per node, where its links in the cell start, where those in houses do, and their end.
    spans: Vec<[u32; 3]>,
    /// Per constraint its nodes, the first repeated to make four. If it has more, [`NO_NODE`] leads.
    pub(super) members: Vec<[Node; 4]>,
    /// The constraints of each node, and where they start.
    constraints: Vec<Constraint>,
    starts: Vec<u32>,
    has_fours: bool,
}

impl Lists {
    pub(super) fn of<const W: usize>(graph: &Graph<W>) -> Self {
        let (mut weak, mut spans) = (vec![0; 12 * graph.len()], Vec::with_capacity(graph.len()));
        let mut end = 0;
        for (node, &Mark { cell, digit }) in (0..).zip(&graph.marks) {
            let (mates, peers, start) = (graph.nodes_in(cell), graph.layout.peers(cell), end);
            make_room(&mut weak, end + mates.len() + peers.len() + 1);
            let weak = &mut weak[..];
            for &mate in mates {
                weak[end] = mate;
                end += usize::from((mate != node) & (mate != NO_NODE));
            }
            let middle = end;
            for &peer in peers {
                let other = graph.nodes_in(peer)[digit.index()];
                weak[end] = other;
                end += usize::from(other != NO_NODE);
            }
            spans.push([start as u32, middle as u32, end as u32]);
        }
        let mut members = vec![[NO_NODE; 4]; graph.constraint_count()];
        let (mut constraints, mut starts) =
            (Vec::with_capacity(4 * graph.len()), vec![0; graph.len() + 1]);
        for node in 0..graph.len() as Node {
            for tie in graph.ties(node).iter().filter(|tie| tie.bit != 0) {
                constraints.push(tie.constraint);
                let four = &mut members[usize::from(tie.constraint)];
                *four = match *four {
                    [NO_NODE, _, _, NO_NODE] => [node; 4],
                    [first, second, third, fourth] => {
                        [if first == second { second } else { NO_NODE }, third, fourth, node]
                    }
                };
            }
            starts[usize::from(node) + 1] = constraints.len() as u32;
        }
        let has_fours = graph.ties_per_node == 4 && constraints.len() == 4 * graph.len();
        Self { weak, spans, members, constraints, starts, has_fours }
    }

    #[inline(always)]
    pub(super) fn constraints(&self, node: Node) -> &[Constraint] {
        let node = usize::from(node);
        &self.constraints[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// [`constraints`](Self::constraints) per node, if each has just a cell and three houses.
    #[inline(always)]
    pub(super) fn constraints_in_fours(&self) -> Option<&[[Constraint; 4]]> {
        self.has_fours.then(|| self.constraints.as_chunks().0)
    }

    #[inline(always)]
    pub(super) fn weak(&self, node: Node, in_cell: bool) -> &[Node] {
        let spans = &self.spans[usize::from(node)];
        &self.weak[spans[usize::from(!in_cell)] as usize..spans[2] as usize]
    }
}
