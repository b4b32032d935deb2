//! The first four helpers of a stalled branch: intersections, hidden and naked pairs, X-Wing.
//!
//! Each says that some *base* constraints can only be met inside as many *cover* constraints. The
//! real grid has none that removes anything, so only the constraints that the branch has touched
//! since it last asked are looked at. That is why these stand apart from the general detectors.

use super::bits::{Bits, Node};
use super::branch::Entry;
use super::footprint::{Footprint, Help};
use super::graph::{Constraint, with_tie_count};
use super::position::{MET, Position};
use crate::engine::grid::{Digit, DigitSet, House, HouseKind, SlotSet};
use crate::engine::techniques::Scale;

/// The first key of an X-Wing in rows. Those in columns come before it.
const ROW_BASES: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pattern {
    Intersection,
    HiddenPair,
    NakedPair,
    XWing,
}

impl Pattern {
    /// In the order in which they are consulted.
    pub(super) const ALL: [Self; 4] =
        [Self::Intersection, Self::HiddenPair, Self::NakedPair, Self::XWing];
}

/// The deductions of one helper, each with a key for the order of its general detector.
#[derive(Default)]
pub(super) struct Patterns<const W: usize> {
    keys: Vec<([u32; 3], usize)>,
    found: Vec<Help<W>>,
    /// The offs that left two candidates to a cell, and to a house, with the index of that tie.
    pairs: [Vec<(Node, u16)>; 2],
    /// Per pattern, how many offs or pairs it has looked at.
    seen: [usize; Pattern::ALL.len()],
}

impl<const W: usize> Patterns<W> {
    /// Starts on another branch.
    #[inline(always)]
    pub(super) fn restart(&mut self) {
        self.seen = [0; _];
        self.pairs.iter_mut().for_each(Vec::clear);
    }

    /// Looks around the new ones among the `offs` of a branch. Intersections must come first.
    #[inline(always)]
    pub(super) fn search(&mut self, copy: &Position<'_, W>, pattern: Pattern, offs: &[Entry]) {
        self.keys.clear();
        self.found.clear();
        let side = usize::from(pattern != Pattern::NakedPair);
        let end =
            if pattern == Pattern::Intersection { offs.len() } else { self.pairs[side].len() };
        let fresh = std::mem::replace(&mut self.seen[pattern as usize], end)..end;
        if pattern == Pattern::Intersection {
            with_tie_count(
                copy.graph.ties_per_node,
                #[inline(always)]
                |ties| self.take_in(copy, &offs[fresh], ties),
            );
        } else {
            for index in fresh {
                let (node, tie) = self.pairs[side][index];
                match pattern {
                    Pattern::HiddenPair => self.hidden_pairs(copy, node, tie.into()),
                    Pattern::NakedPair => self.naked_pairs(copy, node),
                    _ => self.x_wings(copy, node, tie.into()),
                }
            }
        }
        if self.keys.len() > 1 {
            self.keys.sort_unstable();
        }
    }

    /// Lists the pairs that some offs have left, and finds their intersections. Only what is rare
    /// takes a branch.
    #[inline(always)]
    fn take_in(&mut self, copy: &Position<'_, W>, offs: &[Entry], ties: usize) {
        let (graph, mut pairs) = (copy.graph, std::mem::take(&mut self.pairs));
        let mut counts = [pairs[0].len(), pairs[1].len()];
        pairs[0].resize(counts[0] + offs.len(), (0, 0));
        pairs[1].resize(counts[1] + offs.len() * ties, (0, 0));
        for node in offs.iter().map(|off| off.node()) {
            for (index, tie) in graph.counted_ties(node, ties).iter().enumerate() {
                let (mask, side) = (copy.mask(tie.constraint), usize::from(index > 0));
                pairs[side][counts[side]] = (node, index as u16);
                counts[side] += usize::from((mask.count_ones() == 2) & (tie.bit != 0));
                let slots = mask & !MET;
                if index > 0 && slots != 0 {
                    // A victim sees the first place and the last.
                    let near = |slots| {
                        graph.house_rows[usize::from(graph.first_member(tie.constraint, slots))]
                    };
                    let victims = near(slots) & near(1 << (slots | 1).ilog2()) & copy.live;
                    if (victims - graph.row(tie.constraint)).any() & (mask == slots) {
                        self.intersections(copy, node, index);
                    }
                }
            }
        }
        pairs[0].truncate(counts[0]);
        pairs[1].truncate(counts[1]);
        self.pairs = pairs;
    }

    /// What the last search found, in order. It may repeat itself.
    #[inline(always)]
    pub(super) fn found(&self) -> impl Iterator<Item = &Help<W>> {
        self.keys.iter().map(|&(_, index)| &self.found[index])
    }

    #[inline(always)]
    fn add(
        &mut self,
        copy: &Position<'_, W>,
        technique: &'static str,
        key: [u32; 3],
        bases: [Constraint; 2],
        covers: [Constraint; 2],
    ) {
        let graph = copy.graph;
        let (bases, covers): (Bits<W>, _) = (
            graph.row(bases[0]) | graph.row(bases[1]),
            graph.row(covers[0]) | graph.row(covers[1]),
        );
        let removals = (covers & copy.live) - bases;
        if removals.any() {
            self.keys.push((key, self.found.len()));
            let is_by_columns = technique == "x-wing" && key[0] == ROW_BASES;
            let footprint = Footprint { locations: bases - covers, identity: 0 };
            self.found.push(Help { technique, removals, is_by_columns, footprint, size: 0 });
        }
    }

    #[inline(always)]
    fn intersections(&mut self, copy: &Position<'_, W>, node: Node, tie: usize) {
        let (graph, layout) = (copy.graph, &copy.graph.layout);
        let (mark, source) = (graph.mark(node), graph.ties(node)[tie].constraint);
        let Some(seat) = layout.seats(mark.cell).get(tie - 1).filter(|_| copy.is_choice(source))
        else {
            return;
        };
        // Any cover holds the first place that is left, so it is one of that place's houses.
        let (places, first) =
            (graph.row(source) & copy.live, graph.first_member(source, copy.mask(source)));
        for (cover, cover_seat) in
            graph.ties(first)[1..].iter().zip(layout.seats(graph.mark(first).cell))
        {
            if (cover.constraint != source) & !(places - graph.row(cover.constraint)).any() {
                let (source_kind, cover_kind) =
                    (layout.kind(seat.house), layout.kind(cover_seat.house));
                let kinds = source_kind.scan_rank() << 2 | cover_kind.scan_rank();
                let houses = (seat.house.index() << 16 | cover_seat.house.index()) as u32;
                let key = match copy.scale {
                    Scale::Se => [kinds, houses, mark.digit.index() as u32],
                    Scale::Sukaku => [kinds, mark.digit.index() as u32, houses],
                };
                let technique = if source_kind == HouseKind::Box { "pointing" } else { "claiming" };
                self.add(copy, technique, key, [source; 2], [cover.constraint; 2]);
            }
        }
    }

    #[inline(always)]
    fn hidden_pairs(&mut self, copy: &Position<'_, W>, node: Node, tie: usize) {
        let (graph, layout) = (copy.graph, &copy.graph.layout);
        let (mark, first) = (graph.mark(node), graph.ties(node)[tie].constraint);
        let (house, slots) = (layout.seats(mark.cell)[tie - 1].house, copy.mask(first));
        if slots.count_ones() != 2 {
            return;
        }
        let cells = pair_of(slots).map(|slot| layout.cells_of(house)[slot].index() as Constraint);
        let in_both = copy.mask(cells[0]) & copy.mask(cells[1]);
        for other in DigitSet::from_bits(in_both & !(1 << mark.digit.index())) {
            let second = graph.house_constraint(house, other);
            if copy.mask(second) == slots && empty_cells(copy, house) > 4 {
                let key = house_key(copy, house, 1 << mark.digit.index() | 1 << other.index());
                self.add(copy, "hidden-pair", key, [first, second], cells);
            }
        }
    }

    #[inline(always)]
    fn naked_pairs(&mut self, copy: &Position<'_, W>, node: Node) {
        let (graph, layout) = (copy.graph, &copy.graph.layout);
        let cell = graph.mark(node).cell;
        let digits = copy.masks[cell.index()];
        if digits.count_ones() != 2 {
            return;
        }
        for seat in layout.seats(cell) {
            let covers =
                pair_of(digits).map(|digit| graph.house_constraint(seat.house, Digit::new(digit)));
            let with_both = copy.mask(covers[0]) & copy.mask(covers[1]) & !(1 << seat.slot);
            for slot in SlotSet::from_bits(with_both) {
                let other = layout.cells_of(seat.house)[slot];
                if copy.masks[other.index()] == digits && empty_cells(copy, seat.house) >= 4 {
                    let key = house_key(copy, seat.house, 1 << seat.slot | 1 << slot);
                    self.add(
                        copy,
                        "naked-pair",
                        key,
                        [cell, other].map(|cell| cell.index() as Constraint),
                        covers,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn x_wings(&mut self, copy: &Position<'_, W>, node: Node, tie: usize) {
        let (graph, layout) = (copy.graph, &copy.graph.layout);
        let (mark, slots) = (graph.mark(node), copy.mask(graph.ties(node)[tie].constraint));
        let house = layout.seats(mark.cell)[tie - 1].house;
        let (Some(rows), Some(columns)) = (
            layout.houses_of_kind(HouseKind::Row).next(),
            layout.houses_of_kind(HouseKind::Column).next(),
        ) else {
            return;
        };
        let (rank, base, cover) =
            if house < columns { (ROW_BASES, rows, columns) } else { (0, columns, rows) };
        let index = house.index().wrapping_sub(base.index());
        if (index >= layout.size()) | (slots.count_ones() != 2) {
            return;
        }
        let line = |first: House, index: usize| {
            graph.house_constraint(House::new(first.index() + index), mark.digit)
        };
        let covers = pair_of(slots).map(|slot| line(cover, slot));
        for other in SlotSet::from_bits(copy.mask(covers[0]) & copy.mask(covers[1]) & !(1 << index))
        {
            if copy.mask(line(base, other)) == slots
                && (0..layout.size()).filter(|&row| copy.mask(line(rows, row)) != 0).count() >= 4
            {
                let key = [rank, 1 << index | 1 << other, mark.digit.index() as u32];
                self.add(copy, "x-wing", key, [line(base, index), line(base, other)], covers);
            }
        }
    }
}

#[inline(always)]
fn pair_of(mask: u32) -> [usize; 2] {
    [mask.trailing_zeros() as usize, mask.ilog2() as usize]
}

#[inline(always)]
fn house_key<const W: usize>(copy: &Position<'_, W>, house: House, subset: u32) -> [u32; 3] {
    [copy.graph.layout.kind(house).scan_rank(), house.index() as u32, subset]
}

/// As in the real grid, since an on never fills a cell of the copy.
#[inline(always)]
fn empty_cells<const W: usize>(copy: &Position<'_, W>, house: House) -> usize {
    copy.graph.layout.cells_of(house).iter().filter(|cell| copy.masks[cell.index()] != 0).count()
}
