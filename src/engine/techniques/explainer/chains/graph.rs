//! The candidates of a position, numbered, with the weak links between them.
//!
//! Later positions of the same puzzle have only fewer candidates, so one graph serves many steps,
//! and all the working copies within them.

use std::sync::OnceLock;

use super::bits::{Bits, Node};
use super::lists::Lists;
use super::tables::{list_where, make_room, refill};
use crate::engine::grid::{Cell, Digit, House, Layout, Mark, Pencil, SlotSet};

pub(super) const NO_NODE: Node = Node::MAX;

/// An index into [`Pencil::masks`].
pub(super) type Constraint = u16;

/// A candidate's part in one constraint.
#[derive(Clone, Copy, Default)]
pub(super) struct Tie {
    pub(super) constraint: Constraint,
    /// Its bit in the constraint's mask, or 0 in a copy that only pads a node's list.
    pub(super) bit: u32,
}

#[derive(Clone)]
pub(super) struct Graph<const W: usize> {
    pub(super) layout: Layout,
    size: usize,
    pub(super) cell_count: usize,
    /// How often it has been rebuilt.
    pub(super) edition: u64,
    pub(super) marks: Vec<Mark>,
    /// The constraints that have candidates: cells, then boxes, rows and columns.
    pub(super) constraints: Vec<Constraint>,
    /// The node for each bit of each constraint.
    members: Vec<Node>,
    ties: Vec<Tie>,
    pub(super) ties_per_node: usize,
    /// Per node: itself, its weak links in houses, and all its weak links.
    units: Vec<Bits<W>>,
    pub(super) house_rows: Vec<Bits<W>>,
    pub(super) weak_rows: Vec<Bits<W>>,
    constraint_rows: Vec<Bits<W>>,
    /// Most puzzles never need them.
    lists: OnceLock<Lists>,
}

impl<const W: usize> Default for Graph<W> {
    fn default() -> Self {
        Self {
            layout: Layout::classic().clone(),
            size: 0,
            cell_count: 0,
            edition: 0,
            marks: Vec::new(),
            constraints: Vec::new(),
            members: Vec::new(),
            ties: Vec::new(),
            ties_per_node: 0,
            units: Vec::new(),
            house_rows: Vec::new(),
            weak_rows: Vec::new(),
            constraint_rows: Vec::new(),
            lists: OnceLock::new(),
        }
    }
}

impl<const W: usize> Graph<W> {
    /// Starts over from a position whose `count` candidates fit in a [`Bits<W>`].
    #[inline(always)]
    pub(super) fn rebuild(&mut self, board: &Pencil, count: usize) {
        if self.layout != *board.layout() {
            self.layout = board.layout().clone();
        }
        (self.size, self.cell_count) = (self.layout.size(), self.layout.cell_count());
        self.ties_per_node = self.layout.most_seats() + 1;
        self.edition += 1;
        self.lists.take();
        self.units.extend((self.units.len()..count).map(|node| Bits::only(node as Node)));
        list_where(&mut self.constraints, board.masks(), |mask| mask != 0);
        with_tie_count(
            self.ties_per_node,
            #[inline(always)]
            |ties_per_node| {
                self.number_candidates(board, count, ties_per_node);
                self.gather_rows(ties_per_node);
            },
        );
        self.link_groups();
    }

    #[inline(always)]
    fn number_candidates(&mut self, board: &Pencil, count: usize, ties_per_node: usize) {
        let (layout, size, cell_count) = (board.layout(), self.size, self.cell_count);
        make_room(&mut self.members, board.masks().len() * size);
        refill(&mut self.constraint_rows, board.masks().len(), Bits::EMPTY);
        self.members[..cell_count * size].fill(NO_NODE);
        self.ties.resize(count * ties_per_node, Tie::default());
        self.marks.resize(count + 3, Mark { cell: Cell::new(0), digit: Digit::new(0) });
        let (marks, mut next) = (&mut self.marks[..], 0);
        for &cell in self.constraints.iter().take_while(|&&it| usize::from(it) < cell_count) {
            let (cell, mut digits) = (Cell::new(cell.into()), board.masks()[usize::from(cell)]);
            // Four at a time, whether or not there are so many, which spares most branches.
            while digits != 0 {
                let (four, found) = (&mut marks[next..next + 4], digits.count_ones().min(4));
                for mark in four {
                    *mark = Mark { cell, digit: Digit::new(digits.trailing_zeros() as usize) };
                    digits &= digits.wrapping_sub(1);
                }
                next += found as usize;
            }
        }
        self.marks.truncate(count);
        let (members, rows) = (&mut self.members[..], &mut self.constraint_rows[..]);
        let nodes = self.marks.iter().zip(self.ties.chunks_exact_mut(ties_per_node));
        for (node, (&Mark { cell, digit }, ties)) in nodes.enumerate() {
            let (seats, unit) = (layout.seats(cell), self.units[node]);
            let (mut constraint, mut slot) = (cell.index(), digit.index());
            for (index, tie) in ties.iter_mut().enumerate() {
                if let Some(seat) = seats.get(index.wrapping_sub(1)) {
                    constraint = cell_count + seat.house.index() * size + digit.index();
                    slot = seat.slot.into();
                }
                let bit = u32::from(index <= seats.len()) << slot;
                *tie = Tie { constraint: constraint as Constraint, bit };
                members[constraint * size + slot] = node as Node;
                rows[constraint] |= unit;
            }
        }
    }

    #[inline(always)]
    fn gather_rows(&mut self, ties_per_node: usize) {
        make_room(&mut self.house_rows, self.marks.len());
        make_room(&mut self.weak_rows, self.marks.len());
        let row = |tie: &Tie| self.constraint_rows[usize::from(tie.constraint)];
        let nodes = self.ties.chunks_exact(ties_per_node).zip(&self.units);
        let rows = self.house_rows.iter_mut().zip(&mut self.weak_rows);
        for ((ties, &unit), (in_houses, all)) in nodes.zip(rows) {
            let seen = ties[1..].iter().fold(Bits::EMPTY, |seen, tie| seen | row(tie));
            (*in_houses, *all) = (seen - row(&ties[0]), (seen | row(&ties[0])) - unit);
        }
    }

    /// A group is no constraint, but its cells are peers.
    fn link_groups(&mut self) {
        for group in self.layout.groups() {
            for digit in 0..self.size {
                let nodes = group.iter().map(|cell| self.members[cell.index() * self.size + digit]);
                let nodes = nodes.filter(|&node| node != NO_NODE).map(usize::from);
                let all = nodes.clone().fold(Bits::EMPTY, |all, node| all | self.units[node]);
                for node in nodes {
                    self.house_rows[node] |= all - self.units[node];
                    self.weak_rows[node] |= all - self.units[node];
                }
            }
        }
    }

    /// The nodes whose candidates pass a test.
    #[inline(always)]
    pub(super) fn nodes_where(&self, passes: impl Fn(Mark) -> bool) -> Bits<W> {
        let mut present = Bits::EMPTY;
        for (word, marks) in present.0.iter_mut().zip(self.marks.chunks(64)) {
            *word = marks.iter().rev().fold(0, |word, &mark| word << 1 | u64::from(passes(mark)));
        }
        present
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.marks.len()
    }

    #[inline(always)]
    pub(super) fn mark(&self, node: Node) -> Mark {
        self.marks[usize::from(node)]
    }

    #[inline(always)]
    pub(super) fn unit(&self, node: Node) -> Bits<W> {
        self.units[usize::from(node)]
    }

    /// Its cell, then its houses.
    #[inline(always)]
    pub(super) fn ties(&self, node: Node) -> &[Tie] {
        self.counted_ties(node, self.ties_per_node)
    }

    /// [`ties`](Self::ties) with the count that [`with_tie_count`] gave.
    #[inline(always)]
    pub(super) fn counted_ties(&self, node: Node, ties_per_node: usize) -> &[Tie] {
        let first = usize::from(node) * ties_per_node;
        &self.ties[first..first + ties_per_node]
    }

    /// What an on turns off, in order: the rest of its cell if `in_cell`, then its peers.
    #[inline(always)]
    pub(super) fn weak(&self, node: Node, in_cell: bool) -> &[Node] {
        self.lists().weak(node, in_cell)
    }

    #[inline(always)]
    pub(super) fn lists(&self) -> &Lists {
        self.lists.get_or_init(|| Lists::of(self))
    }

    pub(super) fn constraint_count(&self) -> usize {
        self.constraint_rows.len()
    }

    /// The node of each digit in a cell, or [`NO_NODE`].
    #[inline(always)]
    pub(super) fn nodes_in(&self, cell: Cell) -> &[Node] {
        &self.members[cell.index() * self.size..][..self.size]
    }

    /// Visits some of what an on turns off, in the order of [`weak`](Self::weak).
    #[inline(always)]
    pub(super) fn in_weak_order(&self, on: Node, mut offs: Bits<W>, mut visit: impl FnMut(Node)) {
        for tie in self.ties(on) {
            let here = offs & self.row(tie.constraint);
            offs -= here;
            for off in here.nodes() {
                visit(off);
            }
        }
        if offs.any() {
            self.weak(on, false).iter().copied().filter(|&off| offs.contains(off)).for_each(visit);
        }
    }

    /// [`weak`](Self::weak) as a set per node.
    #[inline(always)]
    pub(super) fn rows(&self, in_cell: bool) -> &[Bits<W>] {
        if in_cell { &self.weak_rows } else { &self.house_rows }
    }

    /// All the candidates of a constraint.
    #[inline(always)]
    pub(super) fn row(&self, constraint: Constraint) -> Bits<W> {
        self.constraint_rows[usize::from(constraint)]
    }

    /// All the candidates in the cell of a node.
    #[inline(always)]
    pub(super) fn cell_row(&self, node: Node) -> Bits<W> {
        self.constraint_rows[self.mark(node).cell.index()]
    }

    /// The node behind the lowest bit of a constraint's mask.
    #[inline(always)]
    pub(super) fn first_member(&self, constraint: Constraint, mask: u32) -> Node {
        self.members[usize::from(constraint) * self.size + mask.trailing_zeros() as usize]
    }

    #[inline(always)]
    pub(super) fn members(&self, constraint: Constraint, mask: u32) -> impl Iterator<Item = Node> {
        let members = &self.members[usize::from(constraint) * self.size..];
        SlotSet::from_bits(mask).into_iter().map(|bit| members[bit])
    }

    #[inline(always)]
    pub(super) fn is_cell(&self, constraint: Constraint) -> bool {
        usize::from(constraint) < self.cell_count
    }

    #[inline(always)]
    pub(super) fn house_constraint(&self, house: House, digit: Digit) -> Constraint {
        (self.cell_count + house.index() * self.size + digit.index()) as Constraint
    }
}

/// Compiles `work` a second time for a cell and three houses, so that loops over ties unroll.
#[inline(always)]
pub(super) fn with_tie_count<R>(ties_per_node: usize, work: impl FnOnce(usize) -> R) -> R {
    if ties_per_node == 4 { work(4) } else { work(ties_per_node) }
}
