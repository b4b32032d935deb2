//! What a detector reports: plain data, to be applied or put into words elsewhere.

use super::Pattern;
use super::catalogue::linkage::Linkage;
use super::clues::evidence::Argument;
use crate::engine::grid::{Cell, Digit, DigitSet, House, Mark};

/// One application of a technique.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deduction {
    pub(crate) technique: &'static str,
    /// An index into the detector's [`kinds`](super::Detector::kinds).
    pub(crate) kind: usize,
    /// What the score grows with: for a chain, its number of statements.
    pub(crate) size: u32,
    pub(crate) score: u16,
    /// What else Sukaku Explainer's name for it shows, such as the length of a loop. Mostly 0.
    pub(crate) code: u16,
    pub(crate) placements: Vec<Mark>,
    pub(crate) eliminations: Vec<Mark>,
    /// Whether singles and its rung are sure to finish the grid, whatever other steps are taken, at
    /// no more than its score or what is [paid](super::Request::paid).
    pub(crate) suffices: bool,
    /// Present only if the request asked for it.
    pub(crate) evidence: Option<Evidence>,
}

impl Deduction {
    /// Becomes a copy of another, without allocating anew for its effects.
    pub(crate) fn overwrite_with(&mut self, other: &Self) {
        (self.technique, self.kind) = (other.technique, other.kind);
        (self.size, self.score, self.code) = (other.size, other.score, other.code);
        self.placements.clone_from(&other.placements);
        self.eliminations.clone_from(&other.eliminations);
        self.suffices = other.suffices;
        self.evidence.clone_from(&other.evidence);
    }
}

/// The pattern behind a deduction: enough to draw it and to argue it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// The only place in `house`, or else the only candidate of the cell.
    Single { house: Option<House> },
    /// In `source`, the digit is confined to the cells shared with `cover`.
    Intersection { digit: Digit, source: House, cover: House },
    /// As many cells as digits, which they therefore share out.
    Subset { house: House, cells: Vec<Cell>, digits: DigitSet },
    /// In the `bases`, the digit is confined to as many `covers`.
    Fish { digit: Digit, bases: Vec<House>, covers: Vec<House> },
    /// One of these cells is `digit`.
    Wing { pivot: Cell, wings: [Cell; 2], digit: Digit },
    /// `cells` would allow two solutions if they held only `digits`. `subset` serves type 3.
    Loop { type_number: u8, cells: Vec<Cell>, digits: DigitSet, subset: Vec<Cell> },
    /// Without the `surplus`, the grid would have two solutions or none. `subset` serves type 3.
    Grave { type_number: u8, surplus: Vec<Mark>, subset: Vec<Cell> },
    /// Some ways to fill the `base` would leave one of the `excluders` without a candidate.
    Exclusion { base: Vec<Cell>, excluders: Vec<Cell> },
    /// No pattern: a search for the solution has shown it.
    Search,
    /// One of the catalogue's fixed shapes.
    Pattern(Pattern),
    /// One of the catalogue's chains, networks and trials.
    Linkage(Linkage),
    /// An argument about cages, lines or dots.
    Clues(Box<Argument>),
    /// One proof per case considered. Each starts with its assumption and ends with its result.
    Proofs(Vec<Vec<Inference>>),
}

/// One statement of a proof: a candidate is true (*on*) or false (*off*).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inference {
    pub(crate) mark: Mark,
    pub(crate) on: bool,
    /// The earlier statements of the same proof that it follows from.
    pub(crate) reasons: Vec<usize>,
    /// The technique that draws it from its reasons, if that is more than a single link.
    pub(crate) technique: Option<&'static str>,
}
