//! Checks that any detector can be put through, on generated puzzles or on a file of them.
//!
//! A detector is named by a *spec*: its id, then perhaps a space and its options as TOML.

mod positions;

use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use positions::{Sample, classic_samples, variant_samples};

use super::{Position, find_all};
use crate::engine::cancel::Watch;
use crate::engine::generate::Dice;
use crate::engine::grid::{Board, Cell, Digit, DigitSet, Disguise, Mark, Narrow};
use crate::engine::techniques::{
    AnyDetector, Deduction, Goal, Growth, Request, Scores, Scratch, Search, Slice, Width, Workers,
    build_detector,
};

pub(super) fn detector(spec: &str) -> Arc<dyn AnyDetector> {
    let (id, options) = spec.split_once(' ').unwrap_or((spec, ""));
    build_detector(id, toml::from_str(options).unwrap()).unwrap()
}

/// Everything that a detector finds, with evidence.
pub(super) fn find<S: Width>(spec: &str, board: &Board<S>) -> Vec<Deduction> {
    find_all(&*detector(spec), board, &Watch::default()).unwrap()
}

/// Checks detectors on about `count` classic positions, and a tenth as many of each other kind.
///
/// Every conclusion must agree with the solution. The set of effects must stay the same when the
/// detector is told the solution and asked for no evidence, and when the position is disguised.
pub(super) fn check(specs: &[&str], count: usize) {
    let few = count.div_ceil(10);
    let classic = classic_samples(count);
    let (narrow, wide) = (variant_samples(few), positions::wide_samples(few));
    for spec in specs {
        check_classic(spec, &classic);
        check_samples(spec, &narrow);
        check_samples(spec, &wide);
    }
}

/// Candidates, each with whether it is placed or else eliminated.
type Effects = BTreeSet<(Mark, bool)>;

fn effects_of(deduction: &Deduction) -> impl Iterator<Item = (Mark, bool)> {
    let placed = deduction.placements.iter().map(|&mark| (mark, true));
    placed.chain(deduction.eliminations.iter().map(|&mark| (mark, false)))
}

/// Has every search sliced that can be, and runs the slices on this thread.
struct InTurn;

impl Workers for InTurn {
    fn are_at_hand(&self) -> bool {
        true
    }

    fn spread(
        &self,
        count: usize,
        slice: Arc<Slice>,
        scratch: &mut Scratch,
    ) -> Vec<Box<dyn Any + Send>> {
        (0..count).map(|number| slice(number, scratch)).collect()
    }
}

/// Searches as a grader does: with the solution, workers and used memory, and without evidence.
fn effects_in_grading<S: Width>(
    detector: &dyn AnyDetector,
    board: &Board<S>,
    solution: &[u8],
    scratch: &mut Scratch,
) -> Effects {
    let kinds = detector.kinds();
    let request = Request {
        kinds: &kinds,
        scores: &Scores { bases: vec![0; kinds.len()], growth: Growth::None },
        goal: Goal::All,
        paid: None,
        wants_evidence: false,
        since: Default::default(),
        solution: Some(solution),
        watch: &Watch::default(),
        workers: Some(&InTurn),
    };
    let mut effects = Effects::new();
    let mut keep = |deduction: &Deduction| {
        effects.extend(effects_of(deduction));
        Ok(())
    };
    S::search(detector, board, &mut Search::new(request, scratch, &mut keep)).unwrap();
    effects
}

/// Returns the effects at each sample.
fn check_samples<S: Width>(spec: &str, samples: &[Sample<S>]) -> Vec<Effects> {
    let (detector, mut scratch) = (detector(spec), Scratch::default());
    let check = |sample: &Sample<S>| {
        let Sample { board, solution } = sample;
        let mut effects = Effects::new();
        for deduction in find_all(&*detector, board, &Watch::default()).unwrap() {
            for (mark, is_placed) in effects_of(&deduction) {
                let is_true = solution[mark.cell.index()] == mark.digit.value();
                let is_sound = board.has(mark) && is_placed == is_true;
                assert!(is_sound, "{spec} is wrong about {mark:?} in {sample}: {deduction:?}");
                effects.insert((mark, is_placed));
            }
        }
        let in_grading = effects_in_grading(&*detector, board, solution, &mut scratch);
        assert!(effects == in_grading, "{spec} depends on the request in {sample}");
        effects
    };
    samples.iter().map(check).collect()
}

/// Returns the number of samples at which the detector found something.
fn check_classic(spec: &str, samples: &[Sample<Narrow>]) -> usize {
    let (detector, mut scratch) = (detector(spec), Scratch::default());
    let (all_effects, mut dice) = (check_samples(spec, samples), Dice::new(6, 0));
    for (sample, effects) in samples.iter().zip(&all_effects) {
        let disguise = Disguise::random(|bound| dice.below(bound));
        let values = |values: &[u8]| disguise.apply_to_values(values.try_into().unwrap());
        let marks = |mark: Mark| {
            let mut lone = [0; 81];
            lone[mark.cell.index()] = mark.digit.value();
            let moved = values(&lone);
            let cell = moved.iter().position(|&value| value != 0).unwrap();
            Mark { cell: Cell::new(cell), digit: Digit::from_value(moved[cell]).unwrap() }
        };
        let mut candidates = [DigitSet::EMPTY; 81];
        for mark in positions::marks(&sample.board).map(marks) {
            candidates[mark.cell.index()] |= DigitSet::only(mark.digit);
        }
        let start = disguise.apply(sample.board.start()).unwrap();
        let board = Board::<Narrow>::resume(&start, &values(sample.board.values()), |cell| {
            candidates[cell.index()]
        });
        let found = effects_in_grading(&*detector, &board, &values(&sample.solution), &mut scratch);
        let expected = effects.iter().map(|&(mark, is_placed)| (marks(mark), is_placed));
        assert!(found == expected.collect(), "{spec} depends on scan order in {sample}");
    }
    all_effects.iter().filter(|effects| !effects.is_empty()).count()
}

fn specs_from_environment() -> Vec<String> {
    std::env::var("GRADOKU_TECHNIQUES").unwrap().split(',').map(str::to_owned).collect()
}

/// `GRADOKU_PUZZLES` names a file with a classic puzzle somewhere on each line, and
/// `GRADOKU_POSITIONS` says how many of their positions to draw. Without a file, it generates them.
fn samples_from_environment() -> Vec<Sample<Narrow>> {
    let count = std::env::var("GRADOKU_POSITIONS").map_or(2000, |count| count.parse().unwrap());
    match std::env::var("GRADOKU_PUZZLES") {
        Ok(path) => positions::file_samples(&std::fs::read_to_string(path).unwrap(), count),
        Err(_) => classic_samples(count),
    }
}

#[test]
#[ignore = "needs GRADOKU_TECHNIQUES, a list of specs with commas between them"]
fn chosen_techniques_are_sound_and_order_free() {
    let samples = samples_from_environment();
    for spec in specs_from_environment() {
        let fired = check_classic(&spec, &samples);
        println!("{spec}: sound at {} positions, and fired at {fired}", samples.len());
    }
}

#[test]
#[ignore = "a tool: prints a sparse position in which each of GRADOKU_TECHNIQUES fires"]
fn print_examples() {
    let mut samples = samples_from_environment();
    samples.sort_by_cached_key(|sample| positions::marks(&sample.board).count());
    for spec in specs_from_environment() {
        let example = samples.iter().find(|sample| !find(&spec, &sample.board).is_empty());
        let position = example.and_then(|sample| Position::of(&sample.board));
        println!("{spec}: {}", position.map_or("none".into(), |position| position.to_string()));
    }
}

#[test]
fn the_shared_basics_are_sound_and_order_free() {
    check(&["pointing", "hidden-pair", "x-wing", "xy-wing"], 40);
}
