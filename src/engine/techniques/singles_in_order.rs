//! A fast path for classic grids: the steps that rungs of singles take, just as their detectors would.

use std::hint::select_unpredictable;

use super::singles_in_boxes::BoxSingles;
use super::singles_on_offer::{Blanks, CELLS_OF, HOUSES_OF, NAKED, Rivals, Seating, candidates_in};
use super::{Basic, Basics, Goal};
use crate::engine::cpu;
use crate::engine::lanes::{self, Kernel, Lanes, set_bits};

/// The technique behind each kind of single that [`Rivals`] knows.
const TECHNIQUES: [Basic; 4] =
    [Basic::BoxSingle, Basic::LineSingle, Basic::LineSingle, Basic::NakedSingle];

/// Steps through puzzles, and keeps its memory from one to the next.
pub(crate) struct SinglesInOrder<'a> {
    rungs: &'a [Basics],
    goal: Goal,
    blanks: Blanks,
    /// The rung and the cell of each step.
    steps: Vec<(u8, u8)>,
}

impl<'a> SinglesInOrder<'a> {
    /// `rungs` has what each rung finds, and `goal` tells whether a step takes the first or all.
    pub(crate) fn new(rungs: &'a [Basics], goal: Goal) -> Self {
        Self { rungs, goal, blanks: Blanks::NONE, steps: Vec::new() }
    }

    /// The rung and the cell of each step, until there is no single.
    pub(crate) fn steps(&mut self, givens: &[u8; 81], solution: &[u8; 81]) -> &[(u8, u8)] {
        self.steps.clear();
        lanes::dispatch(cpu::isa(), Solve { walker: self, givens, solution });
        &self.steps
    }
}

struct Solve<'a, 'b> {
    walker: &'a mut SinglesInOrder<'b>,
    givens: &'a [u8; 81],
    solution: &'a [u8; 81],
}

/// The empty cells of the houses.
struct Vacancies {
    /// For each house, the number of its empty cells times 1,024, plus the sum of their indices.
    sums: [u16; 32],
    /// The houses that have one empty cell.
    nearly_full: u32,
}

const ONE_CELL: u16 = 1024;

impl Vacancies {
    #[inline(always)]
    fn of(values: &[u8; 81]) -> Self {
        let (mut sums, mut nearly_full) = ([0; 32], 0);
        for (house, cells) in CELLS_OF.iter().enumerate() {
            let vacancy = |&cell: &u8| {
                (ONE_CELL + u16::from(cell)) * u16::from(values[usize::from(cell)] == 0)
            };
            sums[house] = cells.iter().map(vacancy).sum();
            nearly_full |= u32::from(sums[house] / ONE_CELL == 1) << house;
        }
        Self { sums, nearly_full }
    }

    /// The one empty cell of a house that is nearly full.
    #[inline(always)]
    fn last_cell(&self, house: usize) -> u8 {
        (self.sums[house % 32] % ONE_CELL) as u8
    }

    #[inline(always)]
    fn fill(&mut self, cell: usize) {
        for &house in &HOUSES_OF[cell] {
            let sum = &mut self.sums[usize::from(house % 32)];
            *sum -= ONE_CELL + cell as u16;
            self.nearly_full ^= u32::from(*sum < 2 * ONE_CELL) << house;
        }
    }
}

/// The singles of every kind.
struct Progress {
    rivals: Rivals,
    /// For each kind of single, the seats of the cells that are still empty.
    empty: [u64; 4],
}

impl Progress {
    #[inline(always)]
    fn fill<V: Lanes>(&mut self, blanks: &Blanks, cell: usize) {
        self.rivals.strike::<V>(&blanks.strikes[usize::from(blanks.seats[NAKED][cell])]);
        for (empty, seats) in self.empty.iter_mut().zip(&blanks.seats) {
            *empty ^= 1 << seats[cell];
        }
    }
}

impl Solve<'_, '_> {
    /// Takes the steps of a first rung of full houses and a second of singles in boxes, one at a
    /// time and without a branch between the two.
    #[inline(always)]
    fn open_in_boxes<V: Lanes>(&mut self, values: &mut [u8; 81], vacancies: &mut Vacancies) {
        let mut singles = BoxSingles::new::<V>(values, self.solution);
        loop {
            let (house, (is_offered, in_box)) = (vacancies.nearly_full, singles.first::<V>());
            if (house == 0) & !is_offered {
                return;
            }
            let in_house = vacancies.last_cell(house.trailing_zeros() as usize);
            let (rung, cell) = select_unpredictable(house != 0, (0, in_house), (1, in_box));
            self.walker.steps.push((rung, cell));
            let cell = usize::from(cell);
            singles.fill::<V>(cell);
            vacancies.fill(cell);
            values[cell] = self.solution[cell];
        }
    }
}

impl Kernel for Solve<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        let (mut values, mut vacancies) = (*self.givens, Vacancies::of(self.givens));
        let opening = [Basic::FullHouse, Basic::BoxSingle].map(Basics::only);
        if self.walker.goal == Goal::Best && self.walker.rungs.starts_with(&opening) {
            self.open_in_boxes::<V>(&mut values, &mut vacancies);
            if values == *self.solution {
                return;
            }
        }
        let SinglesInOrder { rungs, goal, blanks, steps } = self.walker;
        let rivals =
            blanks.set_up(&candidates_in(&values), self.solution, Seating::ByHouseAndDigit);
        let mut grid = Progress { rivals, empty: [blanks.all(); 4] };
        let (mut rung, mut round) = (0, [0; 4 * 64]);
        while let Some(finds) = rungs.get(rung) {
            let mut count = 0;
            'search: {
                if finds.contains(Basic::FullHouse) {
                    for house in set_bits(vacancies.nearly_full) {
                        (round[count], count) = (vacancies.last_cell(house), count + 1);
                        if *goal == Goal::Best {
                            break 'search;
                        }
                    }
                    break 'search;
                }
                for (kind, &technique) in TECHNIQUES.iter().enumerate() {
                    if finds.contains(technique) {
                        for seat in set_bits(grid.rivals.singles::<V>(kind) & grid.empty[kind]) {
                            (round[count], count) = (blanks.cells[kind][seat], count + 1);
                            if *goal == Goal::Best {
                                break 'search;
                            }
                        }
                    }
                }
            }
            for &cell in &round[..count] {
                if grid.empty[NAKED] >> blanks.seats[NAKED][usize::from(cell)] & 1 != 0 {
                    grid.fill::<V>(blanks, cell.into());
                    vacancies.fill(cell.into());
                    steps.push((rung as u8, cell));
                }
            }
            rung = if count == 0 { rung + 1 } else { 0 };
        }
    }
}
