//! The job that turns a block of input into rows of output with a status each.

use std::fmt::Write;

use super::answer::{Answer, Canonicalized, Counted, Subject};
use super::scales::OtherScale;
use super::{Criteria, Method, Output, Progress, RowCounts, scores};
use crate::collections::fields::{Field, Kind, Need, Solutions, Task, added_columns, with_added};
use crate::collections::input::{Block, Row, Rows};
use crate::collections::output::{Mark, RowWriter, Table, TableFormat, TableKind};
use crate::engine::grading::Stop;
use crate::engine::measures;
use crate::engine::spelling::Spelling;
use crate::{Detail, Error, Grade, Ladder, Puzzle, Rating, Step, Symmetry};

/// About what the default fields add to a row of CSV.
const ADDED_BYTES: usize = 90;

/// Adds fields to the rows of a collection, doing only the work that those fields need.
pub(crate) struct Tabulator {
    pub(crate) method: Method,
    solutions: Solutions,
    pub(super) fields: Vec<Field>,
    pub(super) other_scales: Vec<OtherScale>,
    pub(super) need: Need,
    pub(super) criteria: Criteria,
    /// One for each scale of the criteria.
    pub(super) scale_methods: Vec<Method>,
    /// For fields that criteria read back.
    pub(super) scratch: Table,
    pub(super) canonicalizes: bool,
    pub(super) table: Table,
    /// For puzzles without clues, and for those with.
    ladder_names: [String; 2],
    techniques: [Vec<&'static str>; 2],
    spelling: Spelling,
}

impl Tabulator {
    /// A tabulator whose fields follow `columns`.
    pub(crate) fn new(
        columns: &[Vec<u8>],
        delimiter: u8,
        task: Task,
        fields: &[Field],
        method: Method,
        format: TableFormat,
    ) -> Self {
        let asks_status = fields.iter().any(|it| matches!(it, Field::Status | Field::Message));
        let need = match (fields.iter().map(|field| field.need()).max(), task) {
            (Some(need), _) if need > Need::Solution => need,
            (need, Task::Pick) if !asks_status => need.unwrap_or(Need::Nothing),
            (_, Task::Solve(_) | Task::Pick) => Need::Solution,
            _ => Need::Rating,
        };
        let other_scales = OtherScale::all(&method, fields);
        let added = all_added(fields, &method.ladder, &other_scales);
        let packed = TableFormat { kind: TableKind::Parquet, ..TableFormat::default() };
        let ladders = [&method.ladder, method.ladder.stand_in().unwrap_or(&method.ladder)];
        let tabulator = Self {
            table: table((columns, delimiter), format, added, scores::columns(&method.scored)),
            criteria: Criteria::none(&method),
            scale_methods: Vec::new(),
            scratch: Table::new(packed, b',', Vec::new()),
            ladder_names: ladders.map(Ladder::to_string),
            techniques: ladders.map(|ladder| ladder.techniques().collect()),
            method,
            solutions: if let Task::Solve(solutions) = task { solutions } else { Solutions::Only },
            fields: fields.to_vec(),
            other_scales,
            need,
            canonicalizes: false,
            spelling: Spelling::default(),
        };
        tabulator.needing(need)
    }

    /// Has the grader go at least as far as `need`, and no further than it must.
    pub(super) fn needing(mut self, need: Need) -> Self {
        self.need = self.need.max(need);
        let has_opening = self.fields.iter().any(|f| matches!(f, Field::Pearl | Field::Diamond));
        let detail = match self.need {
            Need::Steps => Detail::Steps,
            _ if has_opening => Detail::Opening,
            _ => Detail::Rating,
        };
        let stop = match self.need {
            Need::FirstStep => Stop::FirstStep,
            Need::FirstPlacement => Stop::FirstPlacement,
            _ => Stop::Solved,
        };
        self.method.grader = self.method.grader.detail(detail).stop(stop);
        self
    }

    /// Rates each puzzle to the end, whatever the fields need.
    pub(crate) fn with_ratings(self) -> Self {
        self.needing(Need::Rating)
    }

    /// Whether each puzzle is rated to the end.
    pub(crate) fn has_ratings(&self) -> bool {
        self.need >= Need::Rating
    }

    /// Keeps every step, whatever the fields need.
    pub(crate) fn with_steps(self) -> Self {
        self.needing(Need::Steps)
    }

    /// Adds columns after the fields, which the caller fills. The rest is as for [`new`](Self::new).
    pub(crate) fn ending_in(
        self,
        start: (&[Vec<u8>], u8),
        format: TableFormat,
        more: &[(&str, Mark)],
    ) -> Self {
        let added = all_added(&self.fields, &self.method.ladder, &self.other_scales);
        let more = more.iter().map(|&(name, mark)| (name.to_owned(), mark)).collect();
        Self { table: table(start, format, added, more), ..self }
    }

    /// Grades the canonical form of each puzzle in its stead.
    pub(crate) fn canonicalize(self, canonicalizes: bool) -> Self {
        Self { canonicalizes, ..self }
    }

    /// Names options in this way, where a message gives advice.
    pub(crate) fn spelling(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    pub(crate) fn header(&self) -> Vec<u8> {
        self.table.header()
    }

    /// The kind of each column that is added.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        all_added(&self.fields, &self.method.ladder, &self.other_scales)
            .into_iter()
            .map(|(_, kind)| kind)
    }

    pub(crate) fn run(&self, block: &Block, progress: Progress) -> Output<RowCounts> {
        self.run_up_to(u64::MAX, block, progress)
    }

    /// [`run`](Self::run) for a task that grades, with the grades shown to `watch` as well.
    pub(crate) fn grade_and_show(
        &self,
        block: &Block,
        progress: Progress,
        watch: impl FnOnce(&Rows, &[Result<Grade, Error>]),
    ) -> Output<RowCounts> {
        let rows = block.parse();
        let writer = self.table.writer(block.byte_count() + rows.len() * ADDED_BYTES);
        if self.canonicalizes {
            let answers = self.grade_canonical_forms(rows.puzzles(), progress);
            let output = self.write_rows(u64::MAX, writer, &rows, &answers);
            watch(&rows, &Vec::from_iter(answers.into_iter().map(|answer| Ok(answer?.0))));
            return output;
        }
        let grades = self.method.grader.grade_many_with(rows.puzzles(), progress);
        watch(&rows, &grades);
        self.write_rows(u64::MAX, writer, &rows, &grades)
    }

    /// Ends with the row that is the `most`-th to be written; later ones are not counted either.
    pub(crate) fn run_up_to(
        &self,
        most: u64,
        block: &Block,
        progress: Progress,
    ) -> Output<RowCounts> {
        let rows = block.parse();
        let writer = self.table.writer(block.byte_count() + rows.len() * ADDED_BYTES);
        let (solver, puzzles) = (&self.method.solver, rows.puzzles());
        if let Solutions::Count { .. } = self.solutions {
            self.write_rows(
                most,
                writer,
                &rows,
                &Vec::from_iter(puzzles.iter().map(|p| self.count(p))),
            )
        } else if self.solutions == Solutions::First {
            self.write_rows(
                most,
                writer,
                &rows,
                &Vec::from_iter(puzzles.iter().map(|p| solver.first(p))),
            )
        } else if self.need == Need::Solution {
            self.write_rows(most, writer, &rows, &solver.solve_many(puzzles))
        } else if self.canonicalizes {
            self.write_rows(most, writer, &rows, &self.grade_canonical_forms(puzzles, progress))
        } else {
            let grades = self.method.grader.grade_many_with(puzzles, progress);
            self.write_rows(most, writer, &rows, &grades)
        }
    }

    /// Solutions and clashes are those of the puzzles as they stand in the rows.
    pub(super) fn grade_canonical_forms(
        &self,
        puzzles: &[Puzzle],
        progress: Progress,
    ) -> Vec<Result<Canonicalized, Error>> {
        let forms: Vec<_> = puzzles.iter().map(Puzzle::canonical).collect();
        let grades = self.method.grader.grade_many_with(&forms, progress);
        let pairs = self.method.solver.solve_many(puzzles).into_iter().zip(grades);
        pairs
            .map(|(solution, grade)| solution.and_then(|own| Ok(Canonicalized(grade?, own))))
            .collect()
    }

    fn count(&self, puzzle: &Puzzle) -> Result<Counted, Error> {
        let count = self.method.count(puzzle)?;
        let first =
            self.fields.contains(&Field::Solution).then(|| self.method.solver.first(puzzle));
        Ok(Counted(count, first.transpose()?))
    }

    fn write_rows(
        &self,
        most: u64,
        mut writer: RowWriter,
        rows: &Rows,
        results: &[Result<impl Answer, Error>],
    ) -> Output<RowCounts> {
        let (mut summary, mut verdicts, mut written) = (RowCounts::default(), Vec::new(), 0);
        for (row, outcome) in rows.with(results) {
            let grade = outcome.ok().and_then(Answer::grade).filter(|_| self.need >= Need::Rating);
            let verdict =
                grade.map(|grade| Verdict::count(&mut verdicts, grade, &self.method.ladder));
            if self.criteria.has_filter() {
                if !self.facts(row, outcome).passes() {
                    summary.count(outcome);
                    summary.left_out += 1;
                    continue;
                }
                summary.flawed_written += u64::from(outcome.is_err());
            }
            self.write_row(&mut writer, &mut summary, row, outcome, verdict);
            written += 1;
            if written == most {
                break;
            }
        }
        for Verdict { rating, hardest, rows, .. } in verdicts {
            *summary.grades.entry((rating, hardest, rating.least_band())).or_default() += rows;
        }
        Output { rows: rows.len(), bytes: writer.finish(), tally: summary }
    }

    #[inline(always)]
    pub(super) fn write_row(
        &self,
        writer: &mut RowWriter,
        summary: &mut RowCounts,
        row: Row,
        outcome: Result<&impl Answer, &Error>,
        verdict: Option<&Verdict>,
    ) {
        summary.count(outcome);
        row.write(writer, |writer| {
            self.write_fields(writer, row, outcome, verdict);
            if !self.method.scored.is_empty() {
                self.write_scores(writer, summary, row, outcome.map(Answer::solution));
            }
        });
    }

    #[inline(always)]
    pub(super) fn write_fields<'a>(
        &self,
        writer: &mut RowWriter,
        row: impl Subject<'a>,
        outcome: Result<&impl Answer, &Error>,
        verdict: Option<&Verdict>,
    ) {
        for &field in &self.fields {
            self.write_field(writer, field, row, outcome, verdict);
        }
        if !self.other_scales.is_empty() {
            self.write_other_scales(writer, row, outcome);
        }
    }

    #[inline(always)]
    pub(super) fn write_field<'a>(
        &self,
        writer: &mut RowWriter,
        field: Field,
        row: impl Subject<'a>,
        outcome: Result<&impl Answer, &Error>,
        verdict: Option<&Verdict>,
    ) {
        match (field, outcome, verdict) {
            (Field::Status, Ok(_), _) => writer.word(b"ok"),
            (Field::Status, Err(error), _) => writer.word(error.status().as_bytes()),
            (Field::Rating, _, Some(verdict)) => writer.decimal(&verdict.rating_text),
            (Field::Band, _, Some(verdict)) => writer.word(verdict.band.as_bytes()),
            (Field::Hardest, _, Some(Verdict { hardest: Some(id), .. })) => {
                writer.word(id.as_bytes());
            }
            (Field::Ladder, ..) => {
                writer.word(self.ladder_names[usize::from(has_clues(row))].as_bytes());
            }
            (Field::Solution, Ok(answer), _) => match answer.solution() {
                Some(solution) => writer.grid(solution.values(), row.notation()),
                None => writer.empty(),
            },
            (Field::Solutions, ..) => match self.solution_count(outcome.map(Answer::count)) {
                Some(count) => writer.integer(count),
                None => writer.empty(),
            },
            (Field::Message, Err(error), _) => {
                writer.text(row.notation().describe(error, self.spelling).as_bytes())
            }
            (Field::Message, Ok(answer), _)
                if answer.count().is_some_and(|count| {
                    self.solutions == Solutions::Count { limit: Some(count) }
                }) =>
            {
                let limit = self.spelling.name("limit");
                writer.text(format!("the count stopped at {limit}").as_bytes());
            }
            (Field::Message, Ok(_), _) => writer.empty(),
            (Field::Level, ..) => self.facts(row, outcome).write_level(writer),
            _ => self.write_rare_field(writer, field, row, outcome.ok().and_then(Answer::grade)),
        }
    }

    /// The number of solutions, if they were counted or the search has shown it anyway.
    fn solution_count(&self, outcome: Result<Option<u64>, &Error>) -> Option<u64> {
        match outcome {
            Ok(count) => count.or((self.solutions == Solutions::Only).then_some(1)),
            Err(Error::NoSolution | Error::Conflict(..)) => Some(0),
            Err(_) => None,
        }
    }

    fn write_rare_field<'a>(
        &self,
        writer: &mut RowWriter,
        field: Field,
        row: impl Subject<'a>,
        grade: Option<&Grade>,
    ) {
        let uses = |grade: &Grade| {
            let counts = grade.step_counts();
            let steps =
                move |id| counts.iter().find(|count| count.0 == id).map_or(0, |count| count.1);
            // The columns of `counts` are the same for all rows.
            let ladder = usize::from(field == Field::Techniques && has_clues(row));
            self.techniques[ladder].iter().map(move |&id| (id, steps(id)))
        };
        let watch = || self.method.grader.watch();
        match (field, grade) {
            (Field::File | Field::Line, _) => match row.place() {
                Some((file, _)) if field == Field::File => writer.text(file.as_bytes()),
                Some((_, line)) => writer.integer(line),
                None => writer.empty(),
            },
            (Field::Canonical, _) => match row.puzzle() {
                Some(puzzle) => writer.text(puzzle.canonical().to_string().as_bytes()),
                None => writer.empty(),
            },
            (Field::Effort, _) => match row.puzzle().and_then(Puzzle::effort) {
                Some(minutes) => writer.decimal(&format!("{minutes:.1}")),
                None => writer.empty(),
            },
            (Field::Clues | Field::Backtracks | Field::TeDepth | Field::Backdoor, _) => {
                let measure = |puzzle| match field {
                    Field::Backtracks => measures::backtracks(puzzle, &watch()),
                    Field::TeDepth => measures::trial_depth(puzzle, &watch()),
                    Field::Backdoor => measures::backdoor(puzzle, &watch()),
                    _ => Some(puzzle.clues()),
                };
                match row.puzzle().and_then(measure) {
                    Some(number) => writer.integer(number as u64),
                    None => writer.empty(),
                }
            }
            (Field::Minimal, _) => {
                match row.puzzle().and_then(|it| measures::is_minimal(it, &watch())) {
                    Some(is_minimal) => writer.word(if is_minimal { b"true" } else { b"false" }),
                    None => writer.empty(),
                }
            }
            (Field::Symmetry, _) => match row.puzzle() {
                Some(puzzle) => writer.word(Symmetry::of(puzzle).to_string().as_bytes()),
                None => writer.empty(),
            },
            (Field::Pearl, Some(grade)) => write_rating(writer, grade.pearl()),
            (Field::Diamond, Some(grade)) => write_rating(writer, grade.diamond()),
            (Field::Steps, Some(grade)) => writer.integer(grade.step_count() as u64),
            (Field::Path, Some(grade)) => writer.text(path(grade.steps()).as_bytes()),
            (Field::Techniques, Some(grade)) => {
                let used: Vec<_> =
                    uses(grade).filter(|used| used.1 > 0).map(|used| used.0).collect();
                writer.text(used.join(" ").as_bytes());
            }
            (Field::Counts, Some(grade)) => {
                uses(grade).for_each(|(_, steps)| writer.integer(steps))
            }
            (Field::Counts, None) => self.techniques[0].iter().for_each(|_| writer.empty()),
            _ => writer.empty(),
        }
    }
}

fn table(
    (columns, delimiter): (&[Vec<u8>], u8),
    format: TableFormat,
    added: Vec<(String, Kind)>,
    more: Vec<(String, Mark)>,
) -> Table {
    let added = added.into_iter().map(|(name, kind)| match kind {
        Kind::Text => (name, Mark::Text),
        Kind::Decimal => (name, Mark::Decimal),
        Kind::Integer => (name, Mark::Integer),
    });
    let (names, marks): (Vec<_>, Vec<_>) =
        added.chain(more).map(|(name, mark)| (name.into_bytes(), mark)).unzip();
    Table::new(format, delimiter, with_added(columns, names)).ending_in(marks.into_iter())
}

#[inline(always)]
fn has_clues<'a>(row: impl Subject<'a>) -> bool {
    row.puzzle().is_some_and(Puzzle::has_clues)
}

/// The name and kind of each column that is added.
fn all_added(fields: &[Field], ladder: &Ladder, others: &[OtherScale]) -> Vec<(String, Kind)> {
    let others = others.iter().map(|OtherScale { prefix, tabulator }| {
        (prefix.as_str(), added_columns(&tabulator.fields, &tabulator.method.ladder))
    });
    let scales = [("", added_columns(fields, ladder))].into_iter().chain(others);
    let prefixed = scales.flat_map(|(prefix, columns)| {
        columns.into_iter().map(move |(name, kind)| (format!("{prefix}{name}"), kind))
    });
    prefixed.collect()
}

/// A rating and hardest technique met in a chunk: put in words once, and counted.
pub(super) struct Verdict<'a> {
    rating: Rating,
    hardest: Option<&'static str>,
    rating_text: String,
    band: &'a str,
    rows: u64,
}

impl<'a> Verdict<'a> {
    /// Ids are compared by address, which is quick; a second verdict for the same id does no harm.
    #[inline(always)]
    pub(super) fn count<'v>(
        verdicts: &'v mut Vec<Verdict<'a>>,
        grade: &Grade,
        ladder: &'a Ladder,
    ) -> &'v Verdict<'a> {
        let (rating, hardest) = (grade.rating(), grade.hardest());
        let address = |id: Option<&str>| id.map(|id| (id.as_ptr(), id.len()));
        let is_same = |v: &Verdict| {
            v.rating.hardness() == rating.hardness() && address(v.hardest) == address(hardest)
        };
        let index = verdicts.iter().position(is_same).unwrap_or_else(|| {
            let (rating_text, band) = (rating.to_string(), ladder.band(rating));
            verdicts.push(Verdict { rating, hardest, rating_text, band, rows: 0 });
            verdicts.len() - 1
        });
        verdicts[index].rows += 1;
        &verdicts[index]
    }
}

fn write_rating(writer: &mut RowWriter, rating: Option<Rating>) {
    match rating {
        Some(rating) => writer.decimal(&rating.to_string()),
        None => writer.empty(),
    }
}

/// The steps as `2.6 pointing 0 r7c4-7; 1.2 hidden-single 0 r2c1=4`.
fn path(steps: &[Step]) -> String {
    let mut text = String::new();
    for step in steps {
        let joint = if text.is_empty() { "" } else { "; " };
        let _ = write!(text, "{joint}{} {} {}", step.rating(), step.technique(), step.complexity());
        let placed = step.placements().iter().map(|&candidate| (candidate, '='));
        let mut effects: Vec<_> =
            placed.chain(step.eliminations().iter().map(|&candidate| (candidate, '-'))).collect();
        effects.sort_unstable();
        for (candidate, sign) in effects {
            let _ =
                write!(text, " r{}c{}{sign}{}", candidate.row, candidate.column, candidate.digit);
        }
    }
    text
}
