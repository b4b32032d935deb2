//! Singles: a cell or a digit with one option left.
//!
//! Every cell holds a digit and every house holds every digit, so a last option is true. If row 1
//! lacks a 4 and only r1c7 can take one, r1c7 is 4 (a *hidden* single). If r1c7 can take nothing
//! but 4, it is a *naked* single. If it is the last empty cell of the row, it is a *full house*.
//! None of them assumes a unique solution.

use super::{Basic, Basics, Declaration, Detector, Evidence, Flow, Kind, Options, Search};
use crate::engine::grid::{Board, CellSet, HouseKind, Mark};

pub(super) struct FullHouse {
    pub(super) id: &'static str,
}

impl Detector for FullHouse {
    fn kinds(&self) -> Vec<Kind> {
        vec![Kind::new(self.id)]
    }

    fn declaration(&self) -> Declaration {
        Declaration::new(Basic::FullHouse, &[])
    }

    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let layout = board.layout();
        for &house in layout.scan_order() {
            let Some(slot) = board.vacant(house).single() else { continue };
            let cell = layout.cells_of(house)[slot];
            if let Some(digit) = board.candidates(cell).first() {
                search.place(Mark { cell, digit });
                search.conclude(0, 0, || Evidence::Single { house: Some(house) })?;
            }
        }
        Ok(())
    }
}

pub(super) struct HiddenSingle {
    id: &'static str,
    in_boxes: bool,
    in_lines: bool,
}

impl HiddenSingle {
    pub(super) fn new(id: &'static str, options: &mut Options) -> Result<Self, String> {
        let choices = [("all", (true, true)), ("boxes", (true, false)), ("lines", (false, true))];
        let (in_boxes, in_lines) = options.choice("houses", &choices)?;
        Ok(Self { id, in_boxes, in_lines })
    }
}

impl Detector for HiddenSingle {
    fn kinds(&self) -> Vec<Kind> {
        vec![Kind::new(self.id)]
    }

    fn declaration(&self) -> Declaration {
        let kinds = [(self.in_boxes, Basic::BoxSingle), (self.in_lines, Basic::LineSingle)];
        let finds = kinds.into_iter().filter_map(|(is_wanted, kind)| is_wanted.then_some(kind));
        Declaration { finds: finds.collect(), needs: Some(Basics::EMPTY), ..Declaration::NONE }
    }

    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let (layout, since) = (board.layout(), search.request.since);
        let (all, boxes) = (layout.scan_order(), layout.houses_of_kind(HouseKind::Box).len());
        let (start, end) =
            (if self.in_boxes { 0 } else { boxes }, if self.in_lines { all.len() } else { boxes });
        for &house in &all[start..end] {
            if !board.house_changed(house, since) {
                continue;
            }
            for digit in layout.digits() {
                if let Some(slot) = board.slots(house, digit).single() {
                    search.place(Mark { cell: layout.cells_of(house)[slot], digit });
                    search.conclude(0, 0, || Evidence::Single { house: Some(house) })?;
                }
            }
        }
        Ok(())
    }
}

pub(super) struct NakedSingle {
    pub(super) id: &'static str,
}

impl Detector for NakedSingle {
    fn kinds(&self) -> Vec<Kind> {
        vec![Kind::new(self.id)]
    }

    fn declaration(&self) -> Declaration {
        Declaration::new(Basic::NakedSingle, &[])
    }

    fn search<S: CellSet>(&self, board: &Board<S>, search: &mut Search<'_>) -> Flow {
        let [one_or_more, two_or_more] = board.with_at_least();
        for cell in (one_or_more - two_or_more).cells() {
            if let Some(digit) = board.candidates(cell).single() {
                search.place(Mark { cell, digit });
                search.conclude(0, 0, || Evidence::Single { house: None })?;
            }
        }
        Ok(())
    }
}
