//! Every deduction of the `se` ladder is true, and every proof holds link by link.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::generate::minimal_puzzle;
use crate::engine::grading::applier::{Applier, Context, DeductionList, Workspace};
use crate::engine::grid::{Board, CellSet, Mark, Narrow, Time, Wide};
use crate::engine::techniques::{Deduction, Evidence, Goal, Inference, Request, Scratch, screens};
use crate::{Ladder, Layout, Puzzle, solve};

const SIMPLE_CHAINS: usize = 24;
const ALIGNED_TRIPLES: usize = 25;
const FIRST_WITH_HELPERS: usize = 29;

fn context() -> Context {
    Context { ladder: Ladder::se(), watch: Watch::default(), solution: None, wants_evidence: true }
}

fn search(board: &Board<Narrow>, rung: usize, goal: Goal) -> Vec<Deduction> {
    let (context, mut found) = (context(), DeductionList::default());
    let request = context.request(rung, goal, Time::default(), None);
    context.search(rung, board, request, &mut Scratch::default(), &mut found).unwrap();
    found.deductions().to_vec()
}

/// Visits each position on the way, with the rung that is applied there.
fn walk(puzzle: &Puzzle, mut visit: impl FnMut(&Board<Narrow>, usize)) {
    let mut workspace = Workspace::default();
    let mut applier = Applier::new(Board::new(puzzle), context(), None, &mut workspace);
    while !applier.board.is_full() {
        let rung = applier.search_ladder(Ladder::se().rungs().len()).unwrap().unwrap();
        visit(&applier.board, rung);
        applier.apply(|_, _| ());
    }
}

fn check(board: &Board<Narrow>, solution: &[u8], deduction: &Deduction) {
    let is_true = |mark: &Mark| solution[mark.cell.index()] == mark.digit.value();
    assert!(
        deduction.placements.iter().all(|mark| board.has(*mark) && is_true(mark)),
        "{deduction:?}"
    );
    assert!(
        deduction.eliminations.iter().all(|mark| board.has(*mark) && !is_true(mark)),
        "{deduction:?}"
    );
    if let Some(Evidence::Proofs(proofs)) = &deduction.evidence {
        proofs.iter().for_each(|proof| check_links(board, proof));
        let statements: usize = proofs.iter().map(Vec::len).sum();
        match deduction.technique {
            "nested-forcing-chain" => assert!(statements <= deduction.size as usize),
            cycle if cycle.ends_with("cycle") => {
                assert_eq!(statements - 1, deduction.size as usize)
            }
            _ => assert_eq!(statements, deduction.size as usize, "{deduction:?}"),
        }
    }
}

fn check_links(board: &Board<Narrow>, proof: &[Inference]) {
    assert!(proof[0].reasons.is_empty());
    for (index, Inference { mark, on, reasons, technique }) in proof.iter().enumerate().skip(1) {
        assert!(!reasons.is_empty() && reasons.iter().all(|&reason| reason < index), "{proof:?}");
        let reasons: Vec<_> = reasons.iter().map(|&reason| &proof[reason]).collect();
        let is_off = |other: Mark| {
            other == *mark || reasons.iter().any(|reason| reason.mark == other && !reason.on)
        };
        let holds = if technique.is_some() {
            !on && reasons.iter().all(|reason| !reason.on)
        } else if *on {
            let in_cell = board
                .candidates(mark.cell)
                .into_iter()
                .all(|digit| is_off(Mark { digit, ..*mark }));
            in_cell
                || board.layout().seats(mark.cell).iter().any(|seat| {
                    (board.places(mark.digit) & board.house(seat.house))
                        .cells()
                        .all(|cell| is_off(Mark { cell, ..*mark }))
                })
        } else {
            let Mark { cell, digit } = reasons[0].mark;
            reasons[0].on
                && if cell == mark.cell {
                    digit != mark.digit
                } else {
                    digit == mark.digit && board.peers(cell).contains(mark.cell)
                }
        };
        assert!(holds, "link {index} of {proof:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_deduction_contradicts_the_solution(index: u64) {
        let puzzle = minimal_puzzle(5, index);
        let solution = solve(&puzzle).unwrap();
        walk(&puzzle, |board, applied| {
            // Until the singles run out, there is no end of chains.
            for rung in 0..if applied > 6 { FIRST_WITH_HELPERS + 1 } else { 10 } {
                let all = search(board, rung, Goal::All);
                all.iter().for_each(|deduction| check(board, solution.values(), deduction));
                if rung == applied {
                    assert_eq!(search(board, rung, Goal::Best), all[..1]);
                }
            }
        });
    }
}

#[test]
fn every_nested_level_is_sound() {
    // A position that needed them would keep the last two levels busy for minutes.
    let puzzle: Puzzle =
        "...8.....316.4..2..2....3...3...187.7....3...29......5.7.......1.2....5.6..21.94."
            .parse()
            .unwrap();
    let (solution, mut first_chain) = (solve(&puzzle).unwrap(), None);
    walk(&puzzle, |board, applied| {
        if applied == SIMPLE_CHAINS {
            first_chain.get_or_insert_with(|| board.clone());
        }
    });
    let board = first_chain.unwrap();
    for rung in FIRST_WITH_HELPERS + 1..Ladder::se().rungs().len() {
        let all = search(&board, rung, Goal::All);
        let has_inner_chain = |deduction: &Deduction| {
            matches!(&deduction.evidence, Some(Evidence::Proofs(proofs))
            if proofs.iter().map(Vec::len).sum::<usize>() < deduction.size as usize)
        };
        assert!(all.iter().any(has_inner_chain));
        all.iter().for_each(|deduction| check(&board, solution.values(), deduction));
    }
}

#[test]
fn no_harder_step_follows_a_chain_whose_rung_suffices() {
    let mut answers = [0; 2];
    for puzzle in (0..300).map(|index| minimal_puzzle(8, index)) {
        let solution = Some(solve(&puzzle).unwrap());
        let context = Context { solution, wants_evidence: false, ..context() };
        let (mut paid, mut ceiling) = (0, u16::MAX);
        walk(&puzzle, |board, rung| {
            let request = context.request(rung, Goal::Best, Time::default(), None);
            let (request, mut found) =
                (Request { paid: Some(paid), ..request }, DeductionList::default());
            context.search(rung, board, request, &mut Scratch::default(), &mut found).unwrap();
            let step = &found.deductions()[0];
            paid = paid.max(step.score);
            assert!(paid <= ceiling, "{puzzle}");
            if step.suffices {
                ceiling = paid;
            }
            answers[usize::from(step.suffices)] += usize::from(rung == SIMPLE_CHAINS);
        });
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn the_screen_for_aligned_triples_misses_none_and_rules_out_most() {
    let (mut triples, mut ruled_out, mut others) = (0, 0, 0);
    for puzzle in (0..600).map(|index| minimal_puzzle(9, index)) {
        walk(&puzzle, |board, rung| {
            if rung == ALIGNED_TRIPLES {
                assert!(screens::aligned_triples(board, Time::default()), "{puzzle}");
                triples += 1;
            } else if rung > ALIGNED_TRIPLES {
                ruled_out += usize::from(!screens::aligned_triples(board, Time::default()));
                others += 1;
            }
        });
    }
    assert!(triples > 0 && 10 * ruled_out > 9 * others, "{triples} {ruled_out} {others}");
}

/// On the path a hidden single or a direct pointing always comes first.
#[test]
fn direct_claiming_is_found_when_asked_for() {
    let puzzle: Puzzle =
        "5.8....3...3.8.9.6.62..1....5..1.6.98.9......2.......5.4......1....3...2......45."
            .parse()
            .unwrap();
    let (solution, mut found) = (solve(&puzzle).unwrap(), Vec::new());
    walk(&puzzle, |board, _| {
        for deduction in search(board, 4, Goal::Best) {
            check(board, solution.values(), &deduction);
            found.push(deduction.technique);
        }
    });
    assert_eq!(found.first(), Some(&"direct-claiming"));
}

#[test]
fn chains_refuse_a_position_that_they_cannot_hold() {
    let empty = Puzzle::new(&Layout::boxed(5, 5), &[0; 625]).unwrap();
    let (context, board) = (context(), Board::<Wide>::new(&empty));
    let request = context.request(SIMPLE_CHAINS, Goal::Best, Time::default(), None);
    let outcome = context.search(
        SIMPLE_CHAINS,
        &board,
        request,
        &mut Scratch::default(),
        &mut DeductionList::default(),
    );
    assert_eq!(outcome, Err(Interrupt::TooManyCandidates));
}
