//! A position on the way from a puzzle to its solution.

use std::ops::Deref;
use std::sync::Arc;

use super::{Cell, CellSet, Digit, DigitSet, Geometry, House, Mark, Pencil, Puzzle};

/// Placed digits and candidates, with the places of each digit as a bitboard.
///
/// Nothing happens by itself: a cell with one candidate stays empty until it is filled.
#[derive(Clone)]
pub(crate) struct Board<S> {
    pencil: Pencil,
    geometry: Arc<Geometry<S>>,
    places: Vec<S>,
    empty: S,
    start: Puzzle,
}

impl<S: CellSet> Board<S> {
    /// The starting position: each blank has the allowed digits that no peer was given.
    pub(crate) fn new(puzzle: &Puzzle) -> Self {
        let layout = puzzle.layout();
        let geometry = Geometry::<S>::of(layout);
        let mut seen = vec![S::EMPTY; layout.size()];
        for given in puzzle.givens() {
            seen[given.digit.index()] |= geometry.peers[given.cell.index()];
        }
        Self::resume(puzzle, puzzle.values(), |cell| {
            let unseen = layout.digits().filter(|digit| !seen[digit.index()].contains(cell));
            unseen.collect::<DigitSet>() & DigitSet::from_bits(puzzle.allowed(cell) as u32)
        })
    }

    /// A later position of a puzzle, from its values and the candidates of its empty cells.
    pub(crate) fn resume(
        start: &Puzzle,
        values: &[u8],
        candidates: impl Fn(Cell) -> DigitSet,
    ) -> Self {
        let layout = start.layout();
        let mut board = Self {
            pencil: Pencil::blank(start),
            geometry: Arc::clone(Geometry::of(layout)),
            places: vec![S::EMPTY; layout.size()],
            empty: S::EMPTY,
            start: start.clone(),
        };
        let places = &mut board.places[..];
        for (cell, &value) in layout.cells().zip(values) {
            if let Some(digit) = Digit::from_value(value) {
                board.pencil.fill(Mark { cell, digit });
                continue;
            }
            board.empty.insert(cell);
            let (digits, only) = (candidates(cell), S::only(cell));
            board.pencil.pencil_in(cell, digits, |digit| places[digit.index()] |= only);
        }
        board
    }

    /// The puzzle that this position came from.
    pub(crate) fn start(&self) -> &Puzzle {
        &self.start
    }

    #[inline(always)]
    pub(crate) fn places(&self, digit: Digit) -> S {
        self.places[digit.index()]
    }

    #[inline(always)]
    pub(crate) fn empty_cells(&self) -> S {
        self.empty
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.empty.is_empty()
    }

    #[inline(always)]
    pub(crate) fn peers(&self, cell: Cell) -> S {
        self.geometry.peers[cell.index()]
    }

    #[inline(always)]
    pub(crate) fn house(&self, house: House) -> S {
        self.geometry.houses[house.index()]
    }

    /// The empty cells that see every one of `cells`.
    #[inline(always)]
    pub(crate) fn seeing_all(&self, cells: S) -> S {
        cells.cells().fold(self.empty, |seeing, cell| seeing & self.peers(cell))
    }

    /// Per digit, the empty cells that see no placed copy of it, whatever has been removed since.
    pub(crate) fn unseen(&self) -> Vec<S> {
        let mut unseen = vec![self.empty; self.places.len()];
        for (cell, &value) in self.layout().cells().zip(self.values()) {
            if let Some(digit) = Digit::from_value(value) {
                unseen[digit.index()] -= self.peers(cell);
            }
        }
        unseen
    }

    /// The houses that contain every one of `cells`.
    pub(crate) fn houses_holding(&self, cells: S) -> impl Iterator<Item = House> + Clone {
        let seats = cells.cells().next().map_or(&[][..], |first| self.layout().seats(first));
        seats
            .iter()
            .map(|seat| seat.house)
            .filter(move |&house| (cells - self.house(house)).is_empty())
    }

    /// The cells that have at least one, two, ... `N` candidates.
    #[inline(always)]
    pub(crate) fn with_at_least<const N: usize>(&self) -> [S; N] {
        let mut reached = [S::EMPTY; N];
        for &places in &self.places {
            for count in (1..N).rev() {
                reached[count] |= reached[count - 1] & places;
            }
            reached[0] |= places;
        }
        reached
    }

    /// Removes a candidate, if it is there.
    #[inline(always)]
    pub(crate) fn eliminate(&mut self, mark: Mark) {
        if self.has(mark) {
            self.pencil.erase(mark);
            self.places[mark.digit.index()].remove(mark.cell);
        }
    }

    /// Fills a cell, removes the digit from its peers and clears its candidates. That order decides
    /// which single arises first, and so HoDoKu's score.
    pub(crate) fn place(&mut self, mark: Mark) {
        for cell in (self.places(mark.digit) & self.peers(mark.cell)).cells() {
            self.eliminate(Mark { cell, ..mark });
        }
        for digit in self.candidates(mark.cell) {
            self.eliminate(Mark { digit, ..mark });
        }
        self.pencil.fill(mark);
        self.empty.remove(mark.cell);
    }
}

impl<S> Deref for Board<S> {
    type Target = Pencil;

    #[inline(always)]
    fn deref(&self) -> &Pencil {
        &self.pencil
    }
}
