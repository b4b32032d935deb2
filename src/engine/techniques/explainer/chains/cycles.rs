//! The ordered search for cycles, from the few starts that can have one.

use std::ops::Range;

use super::bits::{Bits, Node};
use super::footprint::Hop;
use super::graph::Constraint;
use super::position::{Position, Statement};
use super::reach::Web;
use super::tables::{make_room, refill};

/// A weak link to `off`, then a strong link to `on`.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Stride {
    off: Node,
    on: Node,
    constraint: Constraint,
}

/// An on in the queue, with the stride and the earlier visit that first led to it.
#[derive(Clone, Copy, Default)]
struct Visit {
    stride: Stride,
    parent: u16,
    size: u16,
}

pub(super) struct Cycle<const W: usize> {
    /// In [`Cycles::kept`], from the last stride to the first.
    strides: Range<usize>,
    removals: Bits<W>,
}

impl<const W: usize> Cycle<W> {
    pub(super) fn size(&self) -> u32 {
        2 * self.strides.len() as u32
    }
}

#[derive(Default)]
pub(super) struct Cycles<const W: usize> {
    strides: Vec<Stride>,
    /// Per node, its range of `strides` once a search has needed it.
    spans: Vec<Option<[u32; 2]>>,
    queue: Vec<Visit>,
    is_new: Vec<bool>,
    kept: Vec<Stride>,
    found: Vec<Cycle<W>>,
}

impl<const W: usize> Cycles<W> {
    pub(super) fn clear(&mut self) {
        self.kept.clear();
        self.found.clear();
    }

    /// Readies the searches of one family.
    pub(super) fn enter(&mut self, web: &Web<'_, W>) {
        self.strides.clear();
        refill(&mut self.spans, web.position.graph.len(), None);
    }

    pub(super) fn found(&self) -> &[Cycle<W>] {
        &self.found
    }

    #[inline(always)]
    pub(super) fn removals(&self, index: usize) -> Bits<W> {
        self.found[index].removals
    }

    /// The statements of a cycle, with its start at both ends. Its weak links are premises too.
    pub(super) fn path(&self, position: &Position<'_, W>, index: usize, path: &mut Vec<Hop>) {
        let (graph, strides) = (position.graph, &self.kept[self.found[index].strides.clone()]);
        let mut on = strides[0].on;
        path.clear();
        path.push(Hop { statement: Statement::on(on), through: None });
        for stride in strides.iter().rev() {
            let mut constraints = graph.ties(on).iter().map(|tie| tie.constraint);
            let weak = constraints.find(|&constraint| graph.row(constraint).contains(stride.off));
            path.push(Hop { statement: Statement::off(stride.off), through: weak });
            path.push(Hop {
                statement: Statement::on(stride.on),
                through: Some(stride.constraint),
            });
            on = stride.on;
        }
    }

    /// Adds the cycles through `start` that remove something and have at most so many strong
    /// links, in order of arrival.
    #[inline(always)]
    pub(super) fn search_from(&mut self, web: &Web<'_, W>, start: Node, most: u32) {
        let (position, returns) = (web.position, web.partners(start));
        refill(&mut self.is_new, position.graph.len(), true);
        make_room(&mut self.queue, position.graph.len() + 1);
        let Self { strides, spans, queue, is_new, kept, found } = self;
        let (queue, is_new) = (&mut queue[..], &mut is_new[..]);
        queue[0] = Visit { stride: Stride { on: start, ..Stride::default() }, parent: 0, size: 0 };
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let Visit { stride: Stride { on, .. }, size, .. } = queue[head];
            // What cannot return in time does not bear on the path to anything that can.
            let may_return =
                |left| (web.reach.if_on_within(web.links.end(on), left) & returns).any();
            if most.checked_sub(u32::from(size) / 2 + 1).is_some_and(may_return) || head == 0 {
                let span = &mut spans[usize::from(on)];
                let [first, end] = *span.get_or_insert_with(
                    #[inline(always)]
                    || list_strides(web, on, strides),
                );
                for &stride in &strides[first as usize..end as usize] {
                    let next = Visit { stride, parent: head as u16, size: size + 2 };
                    if stride.on == start {
                        found.extend(close(position, queue, next, kept));
                        continue;
                    }
                    queue[tail] = next;
                    tail += usize::from(std::mem::take(&mut is_new[usize::from(stride.on)]));
                }
            }
            head += 1;
        }
    }
}

/// Adds the strides from an on to `strides`, and returns their range.
#[inline(always)]
fn list_strides<const W: usize>(web: &Web<'_, W>, on: Node, strides: &mut Vec<Stride>) -> [u32; 2] {
    let (graph, first) = (web.position.graph, strides.len());
    let offs =
        graph.rows(web.family.weak_in_cell())[usize::from(on)] & web.links.linked(web.family);
    graph.in_weak_order(
        on,
        offs,
        #[inline(always)]
        |off| {
            for (next, constraint) in web.position.partners(off, web.family) {
                if next != on {
                    strides.push(Stride { off, on: next, constraint });
                }
            }
        },
    );
    [first as u32, strides.len() as u32]
}

/// The cycle that `last` completes, unless it repeats an off or removes nothing.
#[inline(always)]
fn close<const W: usize>(
    position: &Position<'_, W>,
    queue: &[Visit],
    last: Visit,
    kept: &mut Vec<Stride>,
) -> Option<Cycle<W>> {
    let (graph, first) = (position.graph, kept.len());
    let (mut see_on, mut see_off, mut inside) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
    let (mut visit, mut repeats) = (last, 0);
    while visit.size > 0 {
        let Stride { off, on, .. } = visit.stride;
        repeats += usize::from(off == last.stride.off);
        kept.push(visit.stride);
        see_on |= graph.house_rows[usize::from(on)];
        see_off |= graph.house_rows[usize::from(off)];
        inside |= graph.cell_row(on) | graph.cell_row(off);
        visit = queue[usize::from(visit.parent)];
    }
    let removals = (see_on & see_off & position.live) - inside;
    if repeats > 1 || !removals.any() {
        kept.truncate(first);
        return None;
    }
    Some(Cycle { strides: first..kept.len(), removals })
}
