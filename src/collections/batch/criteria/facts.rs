//! The values of one row. Each is worked out when a test first asks for it.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::{Operand, Test};
use crate::collections::batch::answer::{Answer, Subject};
use crate::collections::batch::{Method, Tabulator};
use crate::collections::cell_text::{decoded, folded, number};
use crate::collections::condition::Operator;
use crate::collections::fields::Field;
use crate::collections::input::Row;
use crate::collections::output::{Mark, RowWriter, packed};
use crate::engine::notation::Notation;
use crate::{Error, Grade, Puzzle, Rating, Solution};

/// The value of an operand.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum<'a> {
    Missing,
    Number(f64),
    Text(Cow<'a, str>),
}

impl Datum<'_> {
    pub(crate) fn number(&self) -> Option<f64> {
        match self {
            Self::Missing => None,
            Self::Number(number) => Some(*number),
            Self::Text(text) => number(text),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Missing) || matches!(self, Self::Text(text) if text.is_empty())
    }

    pub(crate) fn into_text(self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.into_owned(),
        }
    }

    /// Numbers compare as numbers, and text regardless of case and spaces.
    pub(super) fn compare(&self, operator: Operator, other: &Datum) -> Option<bool> {
        let order = match (self.number().zip(other.number()), self, other) {
            (Some((ours, theirs)), ..) => ours.partial_cmp(&theirs)?,
            (_, Datum::Missing, _) | (_, _, Datum::Missing) => return None,
            _ if operator.orders() && (self.is_empty() || other.is_empty()) => return None,
            (_, Datum::Text(ours), Datum::Text(theirs)) => folded(ours).cmp(folded(theirs)),
            _ if operator.orders() => return None,
            _ => Ordering::Less,
        };
        Some(operator.holds(order))
    }
}

/// A [`Subject`] of any type.
#[derive(Clone, Copy)]
struct AnySubject<'a> {
    puzzle: Option<&'a Puzzle>,
    notation: Notation<'a>,
    row: Option<Row<'a>>,
}

impl<'a> Subject<'a> for AnySubject<'a> {
    fn puzzle(self) -> Option<&'a Puzzle> {
        self.puzzle
    }

    fn notation(self) -> Notation<'a> {
        self.notation
    }

    fn row(self) -> Option<Row<'a>> {
        self.row
    }
}

/// An [`Answer`] of any type.
#[derive(Clone, Copy)]
struct AnyAnswer<'a>(Option<&'a Solution>, Option<&'a Grade>);

impl Answer for AnyAnswer<'_> {
    fn solution(&self) -> Option<&Solution> {
        self.0
    }

    fn grade(&self) -> Option<&Grade> {
        self.1
    }
}

pub(crate) struct Facts<'a> {
    tabulator: &'a Tabulator,
    subject: AnySubject<'a>,
    outcome: Result<AnyAnswer<'a>, &'a Error>,
    /// On the scales that have been asked for.
    grades: Vec<(usize, Result<Grade, Error>)>,
    /// The fields that may take long.
    known: Vec<(Field, Datum<'a>)>,
}

impl Tabulator {
    #[inline]
    pub(crate) fn facts<'a, 's: 'a>(
        &'a self,
        subject: impl Subject<'s>,
        outcome: Result<&'a impl Answer, &'a Error>,
    ) -> Facts<'a> {
        let (puzzle, notation, row) = (subject.puzzle(), subject.notation(), subject.row());
        Facts {
            tabulator: self,
            subject: AnySubject { puzzle, notation, row },
            outcome: outcome.map(|answer| AnyAnswer(answer.solution(), answer.grade())),
            grades: Vec::new(),
            known: Vec::new(),
        }
    }
}

impl<'a> Facts<'a> {
    /// Whether the row passes every filter.
    pub(crate) fn passes(&mut self) -> bool {
        let tabulator = self.tabulator;
        tabulator.criteria.filters.iter().all(|test| self.holds(test) == Some(true))
    }

    /// The first level whose condition holds. If one before it is in doubt, so is the level.
    pub(crate) fn level(&mut self) -> Option<&'a str> {
        let tabulator = self.tabulator;
        self.outcome.ok()?;
        for (name, test) in &tabulator.criteria.levels {
            if self.holds(test)? {
                return Some(name);
            }
        }
        None
    }

    #[inline(never)]
    pub(crate) fn write_level(&mut self, writer: &mut RowWriter) {
        match self.level() {
            Some(name) => writer.text(name.as_bytes()),
            None => writer.empty(),
        }
    }

    fn holds(&mut self, test: &Test) -> Option<bool> {
        match test {
            Test::All(tests) | Test::Any(tests) => {
                let (decisive, mut is_known) = (matches!(test, Test::Any(_)), true);
                for test in tests {
                    match self.holds(test) {
                        Some(truth) if truth == decisive => return Some(decisive),
                        truth => is_known &= truth.is_some(),
                    }
                }
                is_known.then_some(!decisive)
            }
            Test::Not(test) => self.holds(test).map(|truth| !truth),
            Test::IsEmpty(operand) => Some(self.get(*operand).is_empty()),
            Test::OneOf(operand, values) => match self.get(*operand) {
                Datum::Text(text) => Some(values.iter().any(|value| **value == *text)),
                _ => None,
            },
            Test::Compare(operand, operator, value) => {
                let own = self.get(*operand);
                self.compare(&own, *operator, value)
            }
            Test::Rank(column, operator, place, names) => {
                let own = self.ranked(*column, names);
                self.compare(&own, *operator, &Datum::Number(*place as f64))
            }
            Test::Relate(left, operator, right, names) => {
                let sides = [*left, *right].map(|operand| self.ranked(operand, names));
                self.compare(&sides[0], *operator, &sides[1])
            }
            Test::Rises(scale, without) => {
                let rating = self.grade(*scale).ok().flatten()?.rating();
                let mut method = self.tabulator.scale_methods[*without].clone();
                method.grader = method.grader.max_rating(rating);
                match self.grade_with(&method) {
                    Ok(grade) => Some(grade.rating() > rating),
                    Err(Error::BeyondLadder(_)) => Some(true),
                    Err(_) => None,
                }
            }
        }
    }

    /// The place of a value among `names`, or else the value itself.
    fn ranked(&mut self, operand: Operand, names: &[String]) -> Datum<'a> {
        let datum = self.get(operand);
        let Datum::Text(text) = &datum else { return datum };
        let place = names.iter().position(|name| folded(name).eq(folded(text)));
        place.map_or(datum, |place| Datum::Number(place as f64))
    }

    fn compare(&self, left: &Datum, operator: Operator, right: &Datum) -> Option<bool> {
        let truth = left.compare(operator, right);
        if let (None, Datum::Text(text), Datum::Number(_))
        | (None, Datum::Number(_), Datum::Text(text)) = (truth, left, right)
            && !text.is_empty()
        {
            self.doubt(|| {
                format!("{:?} has no place in that order", String::from_iter(text.chars().take(40)))
            });
        }
        truth
    }

    fn doubt(&self, why: impl FnOnce() -> String) {
        self.tabulator.criteria.doubt.get_or_init(|| match self.subject.row {
            Some(row) => format!("{}:{}: {}", row.file(), row.line(), why()),
            None => why(),
        });
    }

    pub(crate) fn get(&mut self, operand: Operand) -> Datum<'a> {
        let tabulator = self.tabulator;
        let text = |text: Option<&'a str>| text.map_or(Datum::Missing, |it| Datum::Text(it.into()));
        let rated = |it: Option<Rating>| it.map_or(Datum::Missing, |it| Datum::Number(it.to_f64()));
        let (scale, field) = match operand {
            Operand::Column(column) => {
                let cell = self.subject.row.map(|row| decoded(row.cell(column).trim_ascii()));
                return cell.map_or(Datum::Missing, Datum::Text);
            }
            Operand::Field(_, Field::Level) => return text(self.level()),
            Operand::Field(_, Field::Status) => {
                return text(Some(self.outcome.map_or_else(Error::status, |_| "ok")));
            }
            Operand::Field(scale, field) if field.needs_grade() => (scale, field),
            Operand::Field(_, field) => return self.written(field),
            Operand::Count(scale, _) => (scale, Field::Counts),
        };
        let grade = match (self.grade(scale), field) {
            (Ok(Some(grade)), _) => grade,
            // It is harder than anything on that ladder, and in none of its bands.
            (Err(Error::BeyondLadder(_)), Field::Rating) if scale > 0 => {
                return Datum::Number(f64::INFINITY);
            }
            (Err(Error::BeyondLadder(_)), Field::Band | Field::Hardest) if scale > 0 => {
                return text(Some(""));
            }
            _ => return Datum::Missing,
        };
        match (operand, field) {
            (Operand::Count(_, id), _) => {
                Datum::Number(grade.steps().iter().filter(|it| it.technique() == id).count() as f64)
            }
            (_, Field::Rating) => rated(Some(grade.rating())),
            (_, Field::Pearl) => rated(grade.pearl()),
            (_, Field::Diamond) => rated(grade.diamond()),
            (_, Field::Steps) => Datum::Number(grade.step_count() as f64),
            (_, Field::Hardest) => text(grade.hardest()),
            (_, Field::Band) => {
                text(Some(tabulator.criteria.scales[scale].ladder.band(grade.rating())))
            }
            _ => self.written(field),
        }
    }

    fn grade(&mut self, scale: usize) -> Result<Option<&Grade>, &Error> {
        if scale == 0 {
            return self.outcome.map(|answer| answer.1);
        }
        let index =
            self.grades.iter().position(|grade| grade.0 == scale).unwrap_or(self.grades.len());
        if index == self.grades.len() {
            let grade = self.grade_with(&self.tabulator.scale_methods[scale]);
            self.grades.push((scale, grade));
        }
        self.grades[index].1.as_ref().map(Some)
    }

    fn grade_with(&self, method: &Method) -> Result<Grade, Error> {
        let puzzle = self.subject.puzzle;
        let form = puzzle.filter(|_| self.tabulator.canonicalizes).map(Puzzle::canonical);
        let proved = self.outcome.map(|answer| answer.0.filter(|_| form.is_none()));
        let grade = method.grade_again(form.as_ref().or(puzzle), proved);
        if matches!(grade, Err(Error::Timeout)) {
            self.doubt(|| format!("grading on {} ran out of time", method.ladder));
        }
        grade
    }

    /// A field as it would be written, so that a condition agrees with the column.
    fn written(&mut self, field: Field) -> Datum<'a> {
        if let Some((_, datum)) = self.known.iter().find(|known| known.0 == field) {
            return datum.clone();
        }
        let mut writer = self.tabulator.scratch.writer(0);
        let outcome = self.outcome.as_ref().map_err(|error| *error);
        self.tabulator.write_field(&mut writer, field, self.subject, outcome, None);
        writer.end_row();
        let bytes = writer.finish();
        let datum = match packed::rows(&bytes).flatten().next() {
            None | Some((Mark::Empty, _)) => Datum::Missing,
            Some((Mark::Decimal | Mark::Integer, text)) => {
                text.parse().map_or(Datum::Missing, Datum::Number)
            }
            Some((_, text)) => Datum::Text(text.to_owned().into()),
        };
        self.known.push((field, datum.clone()));
        datum
    }
}
