//! A ladder: the techniques to try, their order and their scores.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::Rating;
use super::ladder_file::{self, LadderError};
use crate::Puzzle;
use crate::engine::techniques::{AnyDetector, Entry, Kind, Options, Scores, technique};

const BUILT_IN: [(&str, &str); 9] = [
    ("se", include_str!("ladders/se.toml")),
    ("wiki", include_str!("ladders/wiki.toml")),
    ("hodoku", include_str!("ladders/hodoku.toml")),
    ("basic", include_str!("ladders/basic.toml")),
    ("sukaku", include_str!("ladders/sukaku.toml")),
    ("exchange", include_str!("ladders/exchange.toml")),
    ("hodoku-score", include_str!("ladders/hodoku-score.toml")),
    ("qqwing", include_str!("ladders/qqwing.toml")),
    ("constraints", include_str!("ladders/constraints.toml")),
];
/// A built-in ladder, and the one that grades the puzzles with clues in its stead. They have the
/// same bands and decimals, and no technique scores more on the second.
const STAND_IN: [&str; 2] = ["se", "constraints"];

/// The techniques that a grader tries, in order, with their scores and the bands of difficulty.
///
/// It displays as its name and version, such as `se@1`. One that differs from the ladder it is
/// named after has a fingerprint too, as in `se@1+5f3a9c01`. Clones are cheap.
///
/// ```
/// use gradoku::{Grader, Ladder};
///
/// let text = "093004560060003140004608309981345000347286951652070483406002890000400010029800034";
/// let grade = Grader::new().ladder(Ladder::named("basic")?).grade(&text.parse()?)?;
/// assert_eq!(grade.hardest(), Some("xy-wing"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Ladder(pub(super) Arc<Definition>);

#[derive(Clone)]
// Off the cache line of its reference count, which every core changes for every puzzle.
#[repr(align(128))]
pub(super) struct Definition {
    pub(super) name: String,
    pub(super) version: u32,
    pub(super) stepping: Stepping,
    pub(super) total: Total,
    pub(super) decimals: u8,
    /// In ascending order, the first from 0.
    pub(super) bands: Vec<Band>,
    pub(super) rungs: Vec<Rung>,
    /// Present if the name and version alone would pass it off as another ladder.
    pub(super) fingerprint: Option<u32>,
    /// The ladder for puzzles with clues, if that is another. It is no part of the file or label.
    pub(super) stand_in: Option<Ladder>,
}

/// What one step of a solve applies, of the first rung that has any deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Stepping {
    /// The best one.
    One,
    /// All of them.
    Round,
}

/// How the scores of a solve make its rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Total {
    #[default]
    Highest,
    Sum,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Band {
    pub(super) name: String,
    pub(super) from: u32,
}

#[derive(Clone)]
pub(super) struct Rung {
    pub(super) technique: Arc<Entry>,
    pub(super) options: Options,
    pub(super) detector: Arc<dyn AnyDetector>,
    pub(super) kinds: Vec<Kind>,
    pub(super) scores: Scores,
    /// The index of the lowest band of a puzzle that uses it.
    pub(super) band: u16,
}

impl PartialEq for Rung {
    fn eq(&self, other: &Self) -> bool {
        self.technique.id == other.technique.id
            && (&self.options, &self.scores, self.band)
                == (&other.options, &other.scores, other.band)
    }
}

impl Ladder {
    /// The scale of Sudoku Explainer 1.2.1, from 1.0 to about 12.
    pub fn se() -> Self {
        Self::built_in(0)
    }

    fn built_in(index: usize) -> Self {
        static LADDERS: [OnceLock<Ladder>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let load = || {
            let (name, text) = BUILT_IN[index];
            let stand_in = (name == STAND_IN[0]).then(|| Self::named(STAND_IN[1]).ok()).flatten();
            let definition = ladder_file::parse(text).expect("a built-in is valid");
            Self(Arc::new(Definition { stand_in, ..definition }))
        };
        LADDERS[index].get_or_init(load).clone()
    }

    /// The names of the built-in ladders.
    pub fn names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// A built-in ladder, by one of the [`names`](Self::names). A version may follow, as in `se@1`.
    ///
    /// # Errors
    ///
    /// If there is no such ladder.
    pub fn named(name: &str) -> Result<Self, LadderError> {
        let stem = name.split('@').next().unwrap_or(name);
        let ladder = Self::names().position(|known| known == stem).map(Self::built_in);
        ladder.filter(|ladder| stem == name || ladder.to_string() == name).ok_or_else(|| {
            let known: Vec<_> =
                (0..BUILT_IN.len()).map(|at| Self::built_in(at).to_string()).collect();
            LadderError::new(format!(
                "there is no ladder {name:?}; built in are {}",
                known.join(", ")
            ))
        })
    }

    /// Reads a ladder in the format that [`to_toml`](Self::to_toml) writes.
    ///
    /// # Errors
    ///
    /// The first mistake in the text, with its line.
    pub fn from_toml(text: &str) -> Result<Self, LadderError> {
        Ok(Self::identified(ladder_file::parse(text)?, false))
    }

    /// The ladder as a file, to be edited and read again. A changed ladder of your own gets its
    /// fingerprint into its name, so that the file does not pass for the original.
    pub fn to_toml(&self) -> String {
        if let (Some(fingerprint), None) = (self.0.fingerprint, Self::namesake(&self.0)) {
            let suffix = format!("-{fingerprint:08x}");
            let stem = self.0.name.chars().take(ladder_file::LONGEST_NAME - suffix.len());
            let name = stem.chain(suffix.chars()).collect();
            return ladder_file::write(&Definition { name, ..Definition::clone(&self.0) });
        }
        let source = BUILT_IN.iter().find(|(name, _)| *name == self.0.name);
        let source = source.filter(|_| self.0.fingerprint.is_none());
        source.map_or_else(|| ladder_file::write(&self.0), |(_, text)| (*text).to_owned())
    }

    /// Drops the rungs of some techniques. The others keep their scores.
    ///
    /// # Errors
    ///
    /// If one of them is no rung of this ladder, or if no rung would be left.
    pub fn without(&self, ids: impl IntoIterator<Item: AsRef<str>>) -> Result<Self, LadderError> {
        let dropped = self.rungs_named(ids)?;
        self.keeping(&|technique| !dropped.contains(&technique.id))
    }

    /// The opposite of [`without`](Self::without).
    pub(crate) fn with_only(&self, ids: &[&str]) -> Result<Self, LadderError> {
        let kept = self.rungs_named(ids)?;
        self.keeping(&|technique| kept.contains(&technique.id))
    }

    fn rungs_named(
        &self,
        ids: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Vec<&'static str>, LadderError> {
        let mut named = Vec::new();
        for id in ids {
            let entry = technique(id.as_ref()).map_err(LadderError::new)?;
            if !self.has_rung(entry.rung()) && !self.techniques_for_clues().any(|id| id == entry.id)
            {
                return Err(self.lacks(entry.id));
            }
            named.push(entry.as_rung().map_err(LadderError::new)?.id);
        }
        Ok(named)
    }

    /// Says that a technique is no rung here, and names the types of it that are.
    fn lacks(&self, id: &str) -> LadderError {
        let prefix = format!("{id}-type-");
        let types: Vec<_> = self.techniques().filter(|other| other.starts_with(&prefix)).collect();
        let instead = if types.is_empty() { "" } else { ", which has its types: " };
        LadderError::new(format!("`{id}` is not on the ladder {self}{instead}{}", types.join(",")))
    }

    /// Drops the rungs that assume a unique solution. The others keep their scores.
    ///
    /// # Errors
    ///
    /// If no rung would be left.
    pub fn without_uniqueness(&self) -> Result<Self, LadderError> {
        self.keeping(&|technique| !technique.assumes_unique)
    }

    fn keeping(&self, keeps: &dyn Fn(&Entry) -> bool) -> Result<Self, LadderError> {
        let rungs: Vec<_> =
            self.rungs().iter().filter(|rung| keeps(&rung.technique)).cloned().collect();
        if rungs.is_empty() {
            return Err(LadderError::new(format!("no rung of the ladder {self} would be left")));
        }
        let stand_in = self.0.stand_in.as_ref().map(|it| it.keeping(keeps)).transpose()?;
        Ok(self.changed(Definition { rungs, stand_in, ..Definition::clone(&self.0) }))
    }

    /// Moves the bands. Each edge is the lowest rating of a band, from the second band on.
    ///
    /// # Errors
    ///
    /// If there are too few or too many edges, or if they are not rising ratings of this ladder.
    pub fn with_band_edges(&self, edges: &[Rating]) -> Result<Self, LadderError> {
        let mut bands = self.0.bands.clone();
        if edges.len() + 1 != bands.len() {
            let (names, needed) = (self.bands().collect::<Vec<_>>().join(", "), bands.len() - 1);
            let message = format!("the bands {names} need {needed} edges, not {}", edges.len());
            return Err(LadderError::new(message));
        }
        for (band, edge) in bands[1..].iter_mut().zip(edges) {
            band.from = edge.units();
        }
        let is_foreign = |&edge: &Rating| edge != self.rating_of_units(edge.units());
        if edges.iter().any(is_foreign) || !bands.is_sorted_by(|low, high| low.from < high.from) {
            return Err(LadderError::new(format!(
                "the edges must be rising ratings of {self}, above 0"
            )));
        }
        let stand_in = self.0.stand_in.as_ref().map(|it| it.with_band_edges(edges)).transpose()?;
        Ok(self.changed(Definition { bands, stand_in, ..Definition::clone(&self.0) }))
    }

    pub(super) fn changed(&self, definition: Definition) -> Self {
        let is_same = definition.rungs == self.0.rungs && definition.bands == self.0.bands;
        if is_same { Self(Arc::new(definition)) } else { Self::identified(definition, true) }
    }

    /// The built-in ladder whose name a definition has.
    fn namesake(definition: &Definition) -> Option<Self> {
        Self::names()
            .position(|name| name.eq_ignore_ascii_case(&definition.name))
            .map(Self::built_in)
    }

    /// Works out what a definition may pass for in its label.
    fn identified(definition: Definition, is_changed: bool) -> Self {
        let text = ladder_file::write(&definition);
        let namesake = Self::namesake(&definition);
        let differs = |known: &Self| ladder_file::write(&known.0) != text;
        let is_other = namesake.as_ref().map_or(is_changed, differs);
        // The file of a built-in ladder is that ladder.
        let inherited = namesake.filter(|_| !is_other).and_then(|known| known.0.stand_in.clone());
        let stand_in = definition.stand_in.clone().or(inherited);
        let fingerprint = is_other.then(|| digest(&text));
        Self(Arc::new(Definition { fingerprint, stand_in, ..definition }))
    }

    /// The ladder that a puzzle is graded on when this one is chosen. That is this one, except that
    /// `se` hands a puzzle with [constraints](Puzzle::with_constraints) to the ladder `constraints`,
    /// which has the same bands.
    ///
    /// ```
    /// use gradoku::{Ladder, Puzzle};
    ///
    /// let puzzle = Puzzle::try_from([[0; 9]; 9])?;
    /// assert_eq!(Ladder::se().for_puzzle(&puzzle).to_string(), "se@1");
    /// let killer = puzzle.with_constraints("cage 3 r1c1 r1c2")?;
    /// assert_eq!(Ladder::se().for_puzzle(&killer).to_string(), "constraints@1");
    /// # Ok::<(), gradoku::Error>(())
    /// ```
    #[inline]
    pub fn for_puzzle(&self, puzzle: &Puzzle) -> &Self {
        if puzzle.has_clues() { self.stand_in().unwrap_or(self) } else { self }
    }

    /// The ladder for puzzles with clues, if that is another.
    pub(crate) fn stand_in(&self) -> Option<&Self> {
        self.0.stand_in.as_ref()
    }

    /// This ladder, and then its stand-in.
    pub(crate) fn with_stand_in(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.stand_in())
    }

    /// Whether the first label is that of the stand-in for the second, either perhaps changed.
    pub(crate) fn labels_go_together(stand_in: &str, host: &str) -> bool {
        [host, stand_in].map(|label| label.split('@').next()) == STAND_IN.map(Some)
    }

    /// The techniques for clues that its stand-in adds.
    fn techniques_for_clues(&self) -> impl Iterator<Item = &'static str> {
        let rungs = self.stand_in().into_iter().flat_map(Self::rungs);
        let mut seen = Vec::new();
        rungs.filter(|rung| rung.technique.is_for_clues()).map(|rung| rung.technique.id).filter(
            move |id| {
                let is_new = !seen.contains(id);
                seen.push(id);
                is_new
            },
        )
    }

    /// The techniques that an option may name: its own, and those for clues of its stand-in.
    pub(crate) fn known_techniques(&self) -> impl Iterator<Item = &'static str> {
        self.techniques().chain(self.techniques_for_clues())
    }

    /// Whether any of its own rungs reasons about clues.
    pub(crate) fn knows_clues(&self) -> bool {
        self.rungs().iter().any(|rung| rung.technique.is_for_clues())
    }

    /// A hash of the content, whatever the name says.
    pub(crate) fn digest(&self) -> u32 {
        digest(&ladder_file::write(&self.0))
    }

    /// The name of the band that a rating falls in, such as `diabolical`. On a ladder that adds
    /// up, the rating of a puzzle or a step is at least in the band of its hardest rung.
    pub fn band(&self, rating: Rating) -> &str {
        let reached = self.0.bands.iter().rposition(|band| band.from <= rating.units());
        let index = reached.unwrap_or(0).max(rating.least_band().into());
        self.0.bands.get(index).or(self.0.bands.last()).map_or("", |band| &band.name)
    }

    /// Whether a rating is the sum of the scores of all steps, and not the highest of them.
    pub fn adds_up(&self) -> bool {
        self.0.total == Total::Sum
    }

    /// The names of the bands, from the easiest.
    pub fn bands(&self) -> impl Iterator<Item = &str> {
        self.0.bands.iter().map(|band| band.name.as_str())
    }

    /// The ids of the techniques that a step can have, in the order tried.
    pub fn techniques(&self) -> impl Iterator<Item = &'static str> + use<> {
        let mut ids = Vec::new();
        for kind in self.0.rungs.iter().flat_map(|rung| &rung.kinds) {
            if !ids.contains(&kind.technique) {
                ids.push(kind.technique);
            }
        }
        ids.into_iter()
    }

    /// Reads a rating on this ladder, such as `7.2`.
    pub fn parse_rating(&self, text: &str) -> Option<Rating> {
        let parse = if self.adds_up() { Rating::parse_sum } else { Rating::parse };
        parse(text, self.0.decimals).map(|rating| self.rating_of_units(rating.units()))
    }

    pub(crate) fn rating(&self, score: u16) -> Rating {
        self.rating_of_units(score.into())
    }

    pub(crate) fn rating_of_units(&self, units: u32) -> Rating {
        let rating = Rating::new(units, self.0.decimals);
        if self.adds_up() { rating.summed(0) } else { rating }
    }

    /// The rating of a step that a rung has found.
    #[inline]
    pub(crate) fn rating_of_step(&self, rung: usize, score: u16) -> Rating {
        let rating = Rating::new(score.into(), self.0.decimals);
        if self.adds_up() { rating.summed(self.0.rungs[rung].band) } else { rating }
    }

    pub(crate) fn has_rung(&self, id: &str) -> bool {
        self.rungs().iter().any(|rung| rung.technique.id == id)
    }

    pub(super) fn rungs(&self) -> &[Rung] {
        &self.0.rungs
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn digest(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", self.0.name, self.0.version)?;
        self.0.fingerprint.map_or(Ok(()), |fingerprint| write!(f, "+{fingerprint:08x}"))
    }
}

impl fmt::Debug for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ladder({self})")
    }
}
