//! Sukaku Explainer's chains of two, three or four strong links on one digit.
//!
//! At each *junction*, the end that leaves one link sees the end that enters the next, so they do
//! not both hold the digit. One of the two outer ends therefore does, and a cell that sees both
//! loses it: if row 1 has 5 only in c1 and c5, and row 4 only in c1 and c6, r2c6 is not 5.
//! Skyscrapers, kites, turbot fish and empty rectangles are the chains of two links. If the outer
//! ends see each other, the chain is a *ring*, and one side of every junction holds the digit.
//! None of this assumes a unique solution.

use std::cmp::Reverse;

use super::digit_links::{BoxLinks, End, list_ends};
use crate::engine::grid::{Board, CellSet, Digit, HouseKind};
use crate::engine::techniques::linkage::{Bond, Closure, Linkage, Node, StrongLink};
use crate::engine::techniques::{
    Declaration, Detector, Evidence, Flow, Goal, Kind, Options, Scores, Search,
};

const LONGEST: usize = 4;

/// By the houses of the links. Two links cannot be of the last kind.
const KINDS: [&str; 5] = ["parallel", "crossing", "with-box", "grouped", "box-row-column"];

/// The order in which the scale tries the ways to line up some links, numbered by house.
const READINGS: [u16; 16] =
    [12, 123, 213, 132, 1234, 2134, 3124, 1324, 2314, 3214, 1432, 1342, 2143, 1243, 2413, 1423];

pub(crate) struct StrongLinks {
    id: &'static str,
    length: usize,
    /// Follows release 1.15.10, which rated the Sudoku Exchange bank and knows no rings.
    is_exchange: bool,
}

/// What the scale names a chain by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LinkShape {
    pub(crate) grouped: u8,
    /// A decimal digit per link: 0 for a box, and 1 and 2 for the two kinds of line. It is the
    /// lowest number that reading backwards and exchanging rows with columns can give.
    pub(crate) houses: u16,
    pub(crate) is_ring: bool,
}

impl LinkShape {
    fn code(self) -> u16 {
        self.houses << 4 | u16::from(self.grouped) << 1 | u16::from(self.is_ring)
    }

    pub(crate) fn from_code(code: u16) -> Self {
        Self { grouped: (code >> 1 & 7) as u8, houses: code >> 4, is_ring: code & 1 == 1 }
    }
}

/// Lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    score: u16,
    removals: Reverse<usize>,
    grouped: u8,
    houses: [u16; 2],
    digit: Digit,
    links: [u8; LONGEST],
    reading: Option<usize>,
    /// The end that enters each link.
    entries: [u8; LONGEST],
}

struct Chain<S> {
    rank: Rank,
    kind: usize,
    shape: LinkShape,
    victims: S,
}

struct Memory<S> {
    ends: Vec<End<S>>,
    /// The ends that can follow end `e` are `followers[starts[e]..starts[e + 1]]`.
    followers: Vec<u8>,
    starts: Vec<usize>,
    chains: Vec<Chain<S>>,
}

impl<S> Default for Memory<S> {
    fn default() -> Self {
        Self { ends: Vec::new(), followers: Vec::new(), starts: Vec::new(), chains: Vec::new() }
    }
}

impl<S: CellSet> Memory<S> {
    #[inline(always)]
    fn find_junctions(&mut self) {
        self.followers.resize(self.ends.len() * self.ends.len() + 1, 0);
        self.starts.clear();
        let mut count = 0;
        for end in &self.ends {
            self.starts.push(count);
            if end.seeing.is_empty() {
                continue;
            }
            for (index, other) in self.ends.iter().enumerate() {
                self.followers[count] = index as u8;
                count += usize::from((other.cells - end.seeing).is_empty());
            }
        }
        self.starts.push(count);
    }
}

impl StrongLinks {
    pub(crate) fn new(
        id: &'static str,
        length: usize,
        options: &mut Options,
    ) -> Result<Self, String> {
        let is_exchange = options.choice("scale", &[("sukaku", false), ("exchange", true)])?;
        Ok(Self { id, length, is_exchange })
    }

    /// Release 1.15.10 has rules of its own for two links.
    fn is_exchange_pair(&self) -> bool {
        self.is_exchange && self.length == 2
    }

    fn box_links(&self) -> BoxLinks {
        if self.is_exchange_pair() { BoxLinks::Crosses } else { BoxLinks::Any }
    }

    fn evidence<S: CellSet>(&self, board: &Board<S>, chain: &Chain<S>) -> Evidence {
        let (digit, mut ends) = (chain.rank.digit, Vec::new());
        list_ends(board, digit, self.box_links(), &mut ends);
        let node = |end: u8| Node { digit, cells: ends[usize::from(end)].cells.cells().collect() };
        let link = |&entry: &u8| {
            let bond = Bond::House(ends[usize::from(entry)].house);
            StrongLink { from: node(entry), to: node(entry ^ 1), bond }
        };
        Evidence::Linkage(Linkage::Chain {
            links: chain.rank.entries[..self.length].iter().map(link).collect(),
            closure: if chain.shape.is_ring { Closure::Continuous } else { Closure::Open },
        })
    }
}

impl Detector for StrongLinks {
    fn kinds(&self) -> Vec<Kind> {
        let names = &KINDS[..KINDS.len() - usize::from(self.length == 2)];
        names.iter().map(|&name| Kind { name, technique: self.id }).collect()
    }

    fn declaration(&self) -> Declaration {
        Declaration { largest: 0, ..Declaration::NONE }
    }

    #[inline(always)]
    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        search.with(
            #[inline(always)]
            |search, memory: &mut Memory<S>| {
                let request = search.request;
                memory.chains.clear();
                for digit in board.layout().digits() {
                    if !board.digit_changed(digit, request.since) {
                        continue;
                    }
                    list_ends(board, digit, self.box_links(), &mut memory.ends);
                    if memory.ends.len() < 2 * self.length {
                        continue;
                    }
                    memory.find_junctions();
                    let Memory { ends, followers, starts, chains } = memory;
                    let (scores, entries) = (request.scores, [0; LONGEST]);
                    Walk {
                        rules: self,
                        board,
                        scores,
                        digit,
                        ends,
                        followers,
                        starts,
                        chains,
                        entries,
                    }
                    .begin();
                    if board.layout().size() > 9 {
                        request.watch.check()?;
                    }
                }
                if request.goal == Goal::All {
                    memory.chains.sort_unstable_by_key(|chain| chain.rank);
                } else if let Some(best) = memory.chains.drain(..).min_by_key(|chain| chain.rank) {
                    memory.chains.push(best);
                }
                for chain in &memory.chains {
                    search.eliminate_digit(board, chain.victims, chain.rank.digit);
                    search.set_code(chain.shape.code());
                    search.conclude(chain.kind, 0, || self.evidence(board, chain))?;
                }
                Ok(())
            },
        )
    }
}

/// The depth-first search among the links of one digit.
struct Walk<'a, S> {
    rules: &'a StrongLinks,
    board: &'a Board<S>,
    scores: &'a Scores,
    digit: Digit,
    ends: &'a [End<S>],
    followers: &'a [u8],
    starts: &'a [usize],
    chains: &'a mut Vec<Chain<S>>,
    entries: [u8; LONGEST],
}

impl<'a, S: CellSet> Walk<'a, S> {
    fn end(&self, index: u8) -> &'a End<S> {
        &self.ends[usize::from(index)]
    }

    fn begin(&mut self) {
        for (index, end) in (0..).zip(self.ends) {
            self.entries[0] = index;
            self.extend(1, end.link, end.seeing);
        }
    }

    /// `in_sight` are the places off the chain that see its start: the victims of an open chain,
    /// and the last end of a ring, are among them.
    fn extend(&mut self, length: usize, used: S, in_sight: S) {
        if in_sight.is_empty() {
            return;
        }
        let exit = usize::from(self.entries[length - 1] ^ 1);
        for &entry in &self.followers[self.starts[exit]..self.starts[exit + 1]] {
            let exit = self.end(entry ^ 1);
            if !(exit.link & used).is_empty() {
                continue;
            }
            self.entries[length] = entry;
            if length + 1 < self.rules.length {
                self.extend(length + 1, used | exit.link, in_sight - exit.link);
            } else if entry > self.entries[0] {
                // Each chain is met from both sides, and read from the lower one.
                let is_ring = !self.rules.is_exchange && (exit.cells - in_sight).is_empty();
                if is_ring || !(in_sight & exit.seeing).is_empty() {
                    self.finish(used | exit.link, is_ring);
                }
            }
        }
    }

    fn finish(&mut self, used: S, is_ring: bool) {
        let (board, entries) = (self.board, &self.entries[..self.rules.length]);
        let junction = |index: usize| {
            [self.end(entries[index] ^ 1), self.end(entries[(index + 1) % entries.len()])]
        };
        let seeing_both = |[one, other]: [&End<S>; 2]| (one.seeing & other.seeing) - used;
        let (mut victims, mut removals) = (S::EMPTY, 0);
        if is_ring {
            // A ring is read from the first end of its lowest link.
            if entries[0] & 1 == 1 || entries.iter().any(|&entry| entry < entries[0]) {
                return;
            }
            for cells in (0..entries.len()).map(junction).map(seeing_both) {
                victims |= cells;
                removals += cells.len();
            }
        } else {
            victims = seeing_both(junction(entries.len() - 1));
            if !self.rules.is_exchange_pair() {
                // The scale spares the house of a junction: its line, if it is in a box too.
                for [exit, entry] in (0..entries.len() - 1).map(junction) {
                    let house = board.houses_holding(exit.cells | entry.cells).last();
                    victims -= house.map_or(S::EMPTY, |house| board.house(house));
                }
            }
            removals = victims.len();
        }
        if removals > 0 {
            self.add(victims, removals, is_ring);
        }
    }

    fn add(&mut self, victims: S, removals: usize, is_ring: bool) {
        let (length, mut entries) = (self.rules.length, self.entries);
        let kinds = entries.map(|entry| match self.board.layout().kind(self.end(entry).house) {
            HouseKind::Row => 1,
            HouseKind::Column => 2,
            _ => 0,
        });
        let kinds = &kinds[..length];
        let count = |kind| kinds.iter().filter(|&&other| other == kind).count();
        let is_grouped = |&&entry: &&u8| self.end(entry).link.len() > 2;
        let grouped = entries[..length].iter().filter(is_grouped).count() as u8;
        let kind = match [0, 1, 2].map(|kind| count(kind) > 0) {
            _ if grouped > 0 => 3,
            [true, true, true] => 4,
            [true, ..] => 2,
            [_, true, true] => 1,
            _ => 0,
        };
        let shape = LinkShape { grouped, houses: lowest_spelling(kinds), is_ring };
        let mut houses = [shape.houses, count(2) as u16];
        let mut links = entries.map(|entry| entry / 2);
        links[..length].sort_unstable();
        let number = |entry: &u8| 1 + links[..length].partition_point(|&link| link < entry / 2);
        let reading = decimal(entries[..length].iter().map(|entry| number(entry) as u16));
        if self.rules.is_exchange_pair() {
            let order = [[1, 1], [2, 2], [1, 2], [0, 1], [0, 2]];
            let Some(place) = order.iter().position(|pair| pair == kinds) else { return };
            houses = [place as u16, 0];
            // Houses of two kinds are read from the line, or from the column.
            if kinds[0] != kinds[1] {
                entries = [entries[1] ^ 1, entries[0] ^ 1, 0, 0];
                links.swap(0, 1);
            }
        }
        let rank = Rank {
            score: self.scores.of(kind, 0),
            removals: Reverse(removals),
            grouped,
            houses,
            digit: self.digit,
            links,
            reading: READINGS.iter().position(|&known| known == reading),
            entries,
        };
        self.chains.push(Chain { rank, kind, shape, victims });
    }
}

fn decimal(digits: impl Iterator<Item = u16>) -> u16 {
    digits.fold(0, |number, digit| number * 10 + digit)
}

/// See [`LinkShape::houses`].
fn lowest_spelling(kinds: &[u16]) -> u16 {
    let either_way = |spelling: [u16; 3]| {
        let digits = kinds.iter().map(|&kind| spelling[usize::from(kind)]);
        decimal(digits.clone()).min(decimal(digits.rev()))
    };
    either_way([0, 1, 2]).min(either_way([0, 2, 1]))
}
