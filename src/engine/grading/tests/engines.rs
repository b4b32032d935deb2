//! Every route through the grader gives the same result.

use std::thread;
use std::time::Duration;

use super::{eased, minimal_puzzles};
use crate::engine::cpu::at_each_level;
use crate::engine::generate::Dice;
use crate::{
    Cancel, Detail, Engine, Error, Generator, Grade, Grader, Ladder, Puzzle, Rule, Rules, Variant,
};

/// The number of steps, and an FNV-1a hash of all that they say.
fn signature(grades: &[Result<Grade, Error>]) -> (usize, u64) {
    let steps = grades.iter().flat_map(|grade| grade.as_ref().unwrap().steps());
    steps.fold((0, 0xcbf2_9ce4_8422_2325), |(count, hash), step| {
        let effects = step.placements().iter().chain(step.eliminations());
        let effects = effects.map(|at| format!("r{}c{}={}", at.row, at.column, at.digit));
        let text = format!(
            "{} {} {} {}",
            step.rating(),
            step.technique(),
            step.complexity(),
            effects.collect::<String>()
        );
        (
            count + 1,
            text.bytes()
                .fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    })
}

#[test]
fn the_grading_signature_is_unchanged() {
    let mut puzzles = minimal_puzzles(1, 1500);
    let nested =
        "........7..4.2.6..8.....31......29...4..9..3...95.6....1......8..6.5.2..7......6.";
    puzzles.push(nested.parse().unwrap());
    let check = |engine, threads| {
        let grader = Grader::new().detail(Detail::Steps).engine(engine).threads(threads);
        assert_eq!(signature(&grader.grade_many(&puzzles)), (92_222, 16_783_261_597_014_088_122));
    };
    at_each_level(|_| check(Engine::Inline, 1));
    check(Engine::Auto, 2);
}

/// These have cells with more or fewer houses, peers without a house, and wider sets of candidates.
#[test]
fn the_signature_of_other_layouts_is_unchanged() {
    let with = |variant| Rules::new().variant(variant);
    let latin = Rules::new().only([Rule::Rows, Rule::Columns]);
    let layouts =
        [(with(Variant::X), 9), (with(Variant::AntiKing), 9), (latin, 7), (Rules::new(), 12)];
    let puzzles = layouts.into_iter().flat_map(|(rules, size)| {
        Generator::new(1).layout(&rules.layout(size).unwrap()).take(12).map(Result::unwrap)
    });
    let grader = Grader::new().detail(Detail::Steps).max_rating(Ladder::se().rating(94));
    let mut grades = grader.grade_many(&Vec::from_iter(puzzles));
    grades.retain(Result::is_ok);
    assert_eq!(signature(&grades), (4_540, 5_792_383_463_261_276_125));
}

#[test]
fn shortcuts_agree_with_the_step_by_step_path() {
    let (mut puzzles, mut dice) = (minimal_puzzles(2, 4000), Dice::new(2, 0));
    let easier: Vec<_> = (0..)
        .zip(&puzzles[..1000])
        .map(|(index, puzzle)| eased(puzzle, index % 250, &mut dice))
        .collect();
    puzzles.extend(easier);
    let [rated, opened, walked] = [Detail::Rating, Detail::Opening, Detail::Steps]
        .map(|detail| Grader::new().detail(detail).grade_many(&puzzles));
    for (index, puzzle) in puzzles.iter().enumerate() {
        let [rated, opened, walked] =
            [&rated, &opened, &walked].map(|grades| grades[index].as_ref().unwrap());
        assert_eq!(
            (rated.rating(), rated.hardest()),
            (walked.rating(), walked.hardest()),
            "{puzzle}"
        );
        assert_eq!(opened.peaks(), walked.peaks(), "{puzzle}");
    }
}

/// A ladder of basic techniques in any order, with scores that may tie or fall.
fn random_ladder(dice: &mut Dice) -> Ladder {
    let mut rungs = Vec::from_iter(
        "full-house hidden-single/boxes hidden-single/lines hidden-single direct-pointing \
         direct-claiming direct-hidden-pair naked-single direct-hidden-triple locked-pair \
         locked-triple pointing claiming naked-pair x-wing hidden-pair naked-triple swordfish \
         hidden-triple xy-wing xyz-wing naked-quad jellyfish hidden-quad aligned-pair-exclusion"
            .split(' '),
    );
    for _ in 0..dice.below(8) {
        let rung = rungs.remove(dice.below(rungs.len()));
        if dice.below(2) == 0 {
            rungs.insert(dice.below(rungs.len() / 2), rung);
        }
    }
    let stepping = ["one", "round"][dice.below(2)];
    rungs.extend((stepping == "one" && dice.below(2) == 0).then_some("brute-force"));
    let mut score = dice.below(2);
    let rungs = rungs.iter().map(|rung| {
        score = (score + [0, 2, 2, 3, 3, 3, 3, 3, 3, 3][dice.below(10)]).saturating_sub(2);
        let may_guard = !rung.starts_with("direct")
            && !rung.starts_with("locked")
            && ["pair", "triple", "quad", "fish", "x-wing"].iter().any(|end| rung.ends_with(end));
        let (id, options) = match rung.split_once('/') {
            Some((id, houses)) => (id, format!("houses = '{houses}'")),
            None if may_guard => (*rung, format!("guarded = {}", dice.below(2) == 0)),
            None => (*rung, String::new()),
        };
        format!("{{ score = {score}, technique = '{id}', options = {{ {options} }} }}")
    });
    let text = format!(
        "format = 1\nname = 'random'\nversion = 1\nstepping = '{stepping}'\n\
         bands = [{{ name = 'all', from = 0 }}]\nrung = [{}]",
        rungs.collect::<Vec<_>>().join(",\n")
    );
    Ladder::from_toml(&text).unwrap()
}

/// Puzzles of all grades, full grids, and some that have no solution or several.
fn assorted(seed: u64, count: u64) -> Vec<Puzzle> {
    let (mut puzzles, mut dice) = (minimal_puzzles(seed, count), Dice::new(seed, 0));
    for index in 0..puzzles.len() / 2 {
        let easier = eased(&puzzles[index], [3, 10, 40, 150, 900][index % 5], &mut dice);
        let mut damaged = *easier.as_classic().unwrap();
        damaged[dice.below(81)] = dice.below(10) as u8;
        puzzles.push(if index % 3 == 0 { Puzzle::classic(damaged) } else { easier });
    }
    puzzles
}

/// The pipeline takes no shortcut, and on one thread it is the plain walk.
fn assert_shortcuts_change_nothing(grader: Grader, puzzles: &[Puzzle]) {
    let (grader, ladder) = (grader.clone().threads(1), grader.ladder.to_toml());
    let walked = grader.clone().detail(Detail::Steps).engine(Engine::Pipeline).grade_many(puzzles);
    at_each_level(|level| {
        let [rated, stepped] =
            [Detail::Rating, Detail::Steps].map(|it| grader.clone().detail(it).grade_many(puzzles));
        let summary = |grade: &Result<Grade, Error>| {
            grade.clone().map(|grade| (grade.rating(), grade.peaks()[0], grade.solution().clone()))
        };
        for (index, puzzle) in puzzles.iter().enumerate() {
            let expected = &walked[index];
            assert_eq!(summary(&rated[index]), summary(expected), "{level:?} {puzzle} {ladder}");
            assert_eq!(&stepped[index], expected, "{level:?} {puzzle} {ladder}");
        }
    });
}

#[test]
fn shortcuts_change_nothing_on_a_built_in_ladder() {
    let puzzles = assorted(5, 100);
    for ladder in Ladder::names().map(|name| Ladder::named(name).unwrap()) {
        assert_shortcuts_change_nothing(Grader::new().ladder(ladder), &puzzles);
    }
}

#[test]
fn shortcuts_change_nothing_on_any_ladder_of_basic_techniques() {
    let (puzzles, mut dice) = (assorted(6, 1200), Dice::new(6, 0));
    for round in 0..120 {
        let ladder = random_ladder(&mut dice);
        let mut grader = Grader::new().ladder(ladder.clone());
        if round % 4 == 0 {
            grader = grader.max_rating(ladder.rating(dice.below(12) as u16));
        }
        let sample = Vec::from_iter(puzzles.iter().skip(round % 20).step_by(20).cloned());
        assert_shortcuts_change_nothing(grader, &sample);
    }
}

#[test]
fn shortcuts_change_nothing_with_any_rungs_below_chains_of_any_scores() {
    let (puzzles, mut dice, se) = (minimal_puzzles(7, 600), Dice::new(7, 0), Ladder::se());
    for sample in puzzles.chunks(20) {
        let lower = se.techniques().take_while(|&id| id != "bidirectional-x-cycle");
        let odds = [3, 10, 40][dice.below(3)];
        let dropped = Vec::from_iter(lower.filter(|_| dice.below(odds) == 0));
        let dropped = dropped.into_iter().filter(|id| se.has_rung(id));
        let mut text = se.to_toml();
        for old in ["x-cycle = 65", "x-chain = 66", "y-cycle = 65", "l-cycle = 70", "g-chain = 70"]
        {
            assert!(text.contains(old));
            text = text.replace(old, &format!("{}{}", &old[..10], 55 + dice.below(20)));
        }
        let ladder = Ladder::from_toml(&text).unwrap().without(dropped).unwrap();
        let grader = Grader::new().max_rating(ladder.rating(89)).ladder(ladder);
        assert_shortcuts_change_nothing(grader, sample);
    }
}

/// A hang here is the failure that it looks for.
#[test]
fn chains_may_follow_singles_and_score_less_than_any_cycle() {
    let text = "format = 1\nname = 'chains'\nversion = 1\nstepping = 'one'\n\
        bands = [{ name = 'all', from = 0 }]\n\
        [[rung]]\ntechnique = 'hidden-single'\nscore = 1\n\
        [[rung]]\ntechnique = 'naked-single'\nscore = 2\n\
        [[rung]]\ntechnique = 'forcing-chain'\n\
        score = { forcing-chain = 3, forcing-x-chain = 4, bidirectional-cycle = 4, \
        bidirectional-x-cycle = 5, bidirectional-y-cycle = 5 }";
    let grader = Grader::new().ladder(Ladder::from_toml(text).unwrap());
    assert_shortcuts_change_nothing(grader, &minimal_puzzles(10, 40));
}

#[test]
fn engines_and_thread_counts_take_the_same_steps() {
    let mut puzzles = minimal_puzzles(3, 60);
    let hard = "7.8...3.....2.1...5.........4.....263...8.......1...9..9.6....4....7.5...........";
    puzzles.push(hard.parse().unwrap());
    let grader = Grader::new().detail(Detail::Steps);
    let expected = grader.clone().engine(Engine::Inline).threads(1).grade_many(&puzzles);
    for engine in [Engine::Auto, Engine::Pipeline] {
        for threads in [1, 2, 8] {
            let grader = grader.clone().engine(engine).threads(threads);
            assert!(grader.grade_many(&puzzles) == expected, "{engine:?} on {threads}");
            assert!(grader.grade(&puzzles[60]) == expected[60], "{engine:?} on {threads}");
        }
    }
}

/// A hang here is the failure that it looks for.
#[test]
fn the_pipeline_survives_thousands_of_runs_and_cancellations() {
    let mut dice = Dice::new(4, 0);
    let mut puzzles: Vec<Puzzle> =
        minimal_puzzles(4, 40).iter().map(|puzzle| eased(puzzle, 170, &mut dice)).collect();
    puzzles.push(
        "8.3...2.6.7.3.2.4..4..5..1.7..8.5..1..1.3.8....86.14..6.......4.2.....8....1.3..."
            .parse()
            .unwrap(),
    );
    let expected = Grader::new().grade_many(&puzzles);
    for threads in [1, 2, 8] {
        let pipeline = Grader::new().engine(Engine::Pipeline).threads(threads);
        let (switches, to_throw) = crossbeam_channel::bounded::<Cancel>(1);
        let mut cancelled = 0;
        thread::scope(|scope| {
            scope.spawn(move || to_throw.iter().for_each(|cancel| cancel.cancel()));
            for run in 0..2000 {
                let (index, cancel) = (run % puzzles.len(), Cancel::new());
                let mut grader = pipeline.clone().cancel(cancel.clone());
                // The other thread may always come too late, so a rising time limit cuts runs short too.
                match run % 3 {
                    1 => switches.send(cancel).unwrap(),
                    2 => grader = grader.timeout(Duration::from_micros(run as u64 / 10)),
                    _ => {}
                }
                match (run % 3, grader.grade(&puzzles[index])) {
                    (1, Err(Error::Cancelled)) | (2, Err(Error::Timeout)) => cancelled += 1,
                    (_, grade) => assert_eq!(grade, expected[index]),
                }
            }
            drop(switches);
        });
        assert!(cancelled > 0);
    }
}
