//! Writing rows of cells. What the columns mean is not known here.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::kept::{Kept, Selection};
use super::packed::Mark;
use crate::Candidate;
use crate::collections::cell_text::{is_formula, may_be_formula, printable};
use crate::collections::compression::inner_extension;
use crate::collections::input::{CellKind, Collection, Row};
use crate::engine::notation::Notation;

/// A kind of table that can be written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TableKind {
    #[default]
    Csv,
    Tsv,
    JsonLines,
    Xlsx,
    Parquet,
}

impl TableKind {
    pub(crate) const NAMED: &[(&str, Self)] = &[
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("jsonl", Self::JsonLines),
        ("xlsx", Self::Xlsx),
        ("parquet", Self::Parquet),
    ];

    /// The kind that a file's extension asks for, if any. `.gz` and `.zst` are looked past.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let extension = inner_extension(path)?.replace("ndjson", "jsonl");
        Self::NAMED.iter().find(|(name, _)| *name == extension).map(|&(_, kind)| kind)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, kind)| *kind == self).map_or("", |&(name, _)| name)
    }

    /// Rows for the other kinds are packed, and become a file only in an `Outlet`.
    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Xlsx | Self::Parquet)
    }
}

/// A way to write a table.
#[derive(Clone, Default)]
pub(crate) struct TableFormat {
    pub(crate) kind: TableKind,
    /// Leaves formulas as they are.
    pub(crate) is_verbatim: bool,
    /// Shows control codes as escapes.
    pub(crate) is_for_terminal: bool,
    /// Set once a formula has been given an apostrophe.
    pub(crate) has_guarded: Arc<AtomicBool>,
    /// The table and its outlet must share this, and so be made from clones of one format.
    pub(crate) kept: Arc<Kept>,
}

impl TableFormat {
    /// For a table that starts with the columns of `input`, which keep their types.
    pub(crate) fn keeping(self, input: &Collection) -> Self {
        if self.kind == TableKind::Parquet {
            self.kept.declare(input);
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Syntax {
    Delimited,
    Json,
    Packed,
}

/// The names, with `_` after each whose `key` is taken: JSON and Parquet keep one value to a name.
/// Many repeats are numbered, or the names of a wide table would be longer than its rows.
pub(super) fn distinct(
    names: impl Iterator<Item = impl AsRef<str>>,
    key: fn(&str) -> String,
) -> Vec<String> {
    let mut repeats = HashMap::new();
    let mut free = |wanted: &str| {
        let mut name = wanted.to_owned();
        while repeats.contains_key(&key(&name)) {
            let repeat = repeats.entry(key(wanted)).or_default();
            *repeat += 1;
            let end = if *repeat < 4 { "_".repeat(*repeat) } else { format!("_{repeat}") };
            name = wanted.to_owned() + &end;
        }
        repeats.insert(key(&name), 0);
        name
    };
    names.map(|name| free(name.as_ref())).collect()
}

/// A format and the names of the columns. Any number of threads can write rows for one table.
pub(crate) struct Table {
    format: TableFormat,
    syntax: Syntax,
    delimiter: u8,
    names: Vec<Vec<u8>>,
    /// `"name":` for each column of JSON.
    keys: Vec<Vec<u8>>,
    /// The kinds of the last columns, which Parquet must know even if they stay empty.
    last_marks: Vec<Mark>,
}

impl Table {
    /// `delimiter` matters to CSV alone.
    pub(crate) fn new(format: TableFormat, delimiter: u8, names: Vec<Vec<u8>>) -> Self {
        let (syntax, delimiter) = match format.kind {
            TableKind::Csv => (Syntax::Delimited, delimiter),
            TableKind::Tsv => (Syntax::Delimited, b'\t'),
            TableKind::JsonLines => (Syntax::Json, b','),
            TableKind::Xlsx | TableKind::Parquet => (Syntax::Packed, b','),
        };
        let keyed = names.iter().filter(|_| syntax == Syntax::Json);
        let keys = distinct(keyed.map(|name| String::from_utf8_lossy(name)), str::to_owned)
            .into_iter()
            .map(|name| {
                let mut key = Vec::new();
                push_json_string(
                    &mut key,
                    &if format.is_for_terminal { printable(&name) } else { (&name).into() },
                );
                key.push(b':');
                key
            });
        Self { keys: keys.collect(), format, syntax, delimiter, names, last_marks: Vec::new() }
    }

    /// Declares the kinds of the last columns, whose names must be UTF-8.
    pub(crate) fn ending_in(self, marks: impl Iterator<Item = Mark>) -> Self {
        let is_typed = self.format.kind == TableKind::Parquet;
        Self { last_marks: marks.filter(|_| is_typed).collect(), ..self }
    }

    /// What goes before the first row.
    pub(crate) fn header(&self) -> Vec<u8> {
        let mut writer = self.writer(0);
        if self.syntax != Syntax::Json {
            let (first, last) = self.names.split_at(self.names.len() - self.last_marks.len());
            first.iter().for_each(|name| writer.text(name));
            for (name, &mark) in last.iter().zip(&self.last_marks) {
                writer.open_cell(mark);
                writer.bytes.extend_from_slice(name);
            }
            writer.end_row();
        }
        writer.finish()
    }

    /// Frees what is kept for the one row of a writer, which will not be written after all.
    pub(crate) fn discard(&self, row: &[u8]) {
        self.format.kept.discard(row);
    }

    /// A writer for a run of rows that will take about `capacity` bytes.
    pub(crate) fn writer(&self, capacity: usize) -> RowWriter<'_> {
        RowWriter {
            table: self,
            syntax: self.syntax,
            bytes: Vec::with_capacity(capacity),
            column: 0,
            selections: Vec::new(),
        }
    }
}

/// Takes the cells of each row from left to right.
pub(crate) struct RowWriter<'a> {
    table: &'a Table,
    syntax: Syntax,
    bytes: Vec<u8>,
    column: usize,
    selections: Vec<Selection>,
}

impl RowWriter<'_> {
    /// Any text, quoted or escaped as it needs.
    #[inline]
    pub(crate) fn text(&mut self, text: &[u8]) {
        let delimiter = self.table.delimiter;
        // A fold has no early exit, and so is vectorised.
        let is_special =
            |b: u8| (b == delimiter) | (b == b'"') | (b.wrapping_sub(b' ') > b'~' - b' ');
        if self.syntax == Syntax::Delimited
            && !may_be_formula(text)
            && !text.iter().fold(false, |any, &byte| any | is_special(byte))
        {
            self.word(text);
        } else {
            self.special_text(text);
        }
    }

    fn special_text(&mut self, text: &[u8]) {
        let (format, text) = (&self.table.format, String::from_utf8_lossy(text));
        let text = if format.is_for_terminal { printable(&text) } else { (&*text).into() };
        self.open_cell(Mark::Text);
        match self.syntax {
            Syntax::Json => push_json_string(&mut self.bytes, &text),
            Syntax::Packed => self.bytes.extend_from_slice(text.as_bytes()),
            Syntax::Delimited if !format.is_verbatim && is_formula(&text) => {
                format.has_guarded.store(true, Ordering::Relaxed);
                push_delimited(
                    &mut self.bytes,
                    format!("'{text}").as_bytes(),
                    self.table.delimiter,
                );
            }
            Syntax::Delimited => {
                push_delimited(&mut self.bytes, text.as_bytes(), self.table.delimiter)
            }
        }
    }

    /// Printable ASCII that is known to hold no delimiter, quote or backslash.
    #[inline(always)]
    pub(crate) fn word(&mut self, word: &[u8]) {
        self.safe_text(|bytes| bytes.extend_from_slice(word));
    }

    /// A grid on one line.
    #[inline]
    pub(crate) fn grid(&mut self, values: &[u8], notation: Notation) {
        if notation == Notation::CLASSIC {
            let symbol = |&value: &u8| if value == 0 { b'.' } else { b'0' + value };
            self.safe_text(|bytes| bytes.extend(values.iter().map(symbol)));
        } else {
            self.text(notation.line(values).as_bytes());
        }
    }

    /// A number that is already written out.
    #[inline(always)]
    pub(crate) fn decimal(&mut self, number: &str) {
        self.open_cell(Mark::Decimal);
        self.bytes.extend_from_slice(number.as_bytes());
    }

    /// Whether the format tells a number from its text.
    #[inline(always)]
    pub(super) fn has_types(&self) -> bool {
        self.syntax != Syntax::Delimited
    }

    /// Says that the next row starts with the cells of `row`, in a format that has types.
    pub(super) fn keep(&mut self, row: Row) {
        if let Some(ticket) = self.table.format.kept.select(row, &mut self.selections) {
            self.open_cell(Mark::Ticket);
            self.bytes.extend_from_slice(itoa::Buffer::new().format(ticket).as_bytes());
            self.end_row();
        }
    }

    /// A cell of an input, for a format that [has types](Self::has_types).
    pub(super) fn typed(&mut self, kind: CellKind, text: &[u8]) {
        let is_json = self.syntax == Syntax::Json;
        let may_steer = || !text.iter().all(|byte| matches!(byte, b' '..=b'~'));
        let mark = match kind {
            CellKind::Null => return self.empty(),
            CellKind::Untyped if !is_json => Mark::Untyped,
            CellKind::Untyped | CellKind::Text => return self.text(text),
            CellKind::Nested if self.table.format.is_for_terminal && may_steer() => {
                return self.text(text);
            }
            CellKind::Nested => Mark::Text,
            CellKind::Number if text.iter().any(|byte| b".eE".contains(byte)) => Mark::Decimal,
            CellKind::Number => Mark::Integer,
            CellKind::Boolean => {
                self.open_cell(Mark::Boolean);
                return self.bytes.extend(text.iter().map(u8::to_ascii_lowercase));
            }
        };
        self.open_cell(mark);
        self.bytes.extend_from_slice(text);
    }

    /// A nested cell. One of whole numbers keeps its form in a format that has lists.
    pub(super) fn list(&mut self, text: &[u8]) {
        let are_filled = |lists: Vec<Vec<i32>>| lists.iter().all(|list| !list.is_empty());
        if self.syntax == Syntax::Packed && serde_json::from_slice::<Vec<i32>>(text).is_ok() {
            self.open_cell(Mark::List);
        } else if self.syntax == Syntax::Packed
            && serde_json::from_slice(text).is_ok_and(are_filled)
        {
            self.open_cell(Mark::Lists);
        } else {
            return self.typed(CellKind::Nested, text);
        }
        self.bytes.extend(text.iter().filter(|byte| !byte.is_ascii_whitespace()));
    }

    #[inline]
    pub(crate) fn integer(&mut self, number: u64) {
        self.open_cell(Mark::Integer);
        match number {
            // Most counts of steps are 0, and a row has dozens of them.
            0..10 => self.bytes.push(b'0' + number as u8),
            _ => self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
    }

    pub(crate) fn boolean(&mut self, is_true: bool) {
        self.open_cell(Mark::Boolean);
        self.bytes.extend_from_slice(if is_true { b"true" } else { b"false" });
    }

    /// Each as a list of its row, column and digit.
    pub(crate) fn candidates(&mut self, candidates: &[Candidate]) {
        self.open_cell(Mark::Lists);
        let is_quoted = self.syntax == Syntax::Delimited && self.table.delimiter == b',';
        let quote = (is_quoted && !candidates.is_empty()).then_some(b'"');
        self.bytes.extend(quote.into_iter().chain([b'[']));
        for (index, &Candidate { row, column, digit }) in candidates.iter().enumerate() {
            self.bytes.extend((index > 0).then_some(b','));
            for (lead, number) in [(b'[', row), (b',', column), (b',', digit)] {
                self.bytes.push(lead);
                self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
            }
            self.bytes.push(b']');
        }
        self.bytes.extend([b']'].into_iter().chain(quote));
    }

    pub(crate) fn signed(&mut self, number: i64) {
        self.open_cell(Mark::Integer);
        self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Of all that has been written so far.
    pub(crate) fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    /// A cell without a value.
    #[inline(always)]
    pub(crate) fn empty(&mut self) {
        self.open_cell(Mark::Empty);
        if self.syntax == Syntax::Json {
            self.bytes.extend_from_slice(b"null");
        }
    }

    #[inline(always)]
    pub(crate) fn end_row(&mut self) {
        match self.syntax {
            Syntax::Delimited => self.bytes.push(b'\n'),
            Syntax::Json => self.bytes.extend_from_slice(b"}\n"),
            Syntax::Packed => self.bytes.push(Mark::EndOfRow as u8),
        }
        self.column = 0;
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.selections.into_iter().for_each(|rows| self.table.format.kept.deposit(rows));
        self.bytes
    }

    #[inline(always)]
    fn safe_text(&mut self, push: impl FnOnce(&mut Vec<u8>)) {
        self.open_cell(Mark::Text);
        if self.syntax == Syntax::Json {
            self.bytes.push(b'"');
            push(&mut self.bytes);
            self.bytes.push(b'"');
        } else {
            push(&mut self.bytes);
        }
    }

    #[inline(always)]
    fn open_cell(&mut self, mark: Mark) {
        if self.syntax != Syntax::Delimited {
            self.open_labelled_cell(mark);
        } else if self.column > 0 {
            self.bytes.push(self.table.delimiter);
        }
        self.column += 1;
    }

    fn open_labelled_cell(&mut self, mark: Mark) {
        if self.syntax == Syntax::Packed {
            return self.bytes.push(mark as u8);
        }
        self.bytes.push(if self.column == 0 { b'{' } else { b',' });
        match self.table.keys.get(self.column) {
            Some(key) => self.bytes.extend_from_slice(key),
            None => {
                let surplus = self.column - self.table.keys.len() + 1;
                write!(self.bytes, "\"surplus{surplus}\":").expect("a Vec takes every write");
            }
        }
    }
}

/// A cell of CSV, in quotes if it needs them.
fn push_delimited(bytes: &mut Vec<u8>, text: &[u8], delimiter: u8) {
    let is_special = |b: u8| (b == delimiter) | (b == b'"') | (b == b'\n') | (b == b'\r');
    if !text.iter().fold(false, |any, &byte| any | is_special(byte)) {
        return bytes.extend_from_slice(text);
    }
    bytes.push(b'"');
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        bytes.extend_from_slice(piece);
        bytes.extend(piece.ends_with(b"\"").then_some(b'"'));
    }
    bytes.push(b'"');
}

fn push_json_string(bytes: &mut Vec<u8>, text: &str) {
    serde_json::to_writer(bytes, text).expect("a Vec takes every write");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(kind: TableKind) -> String {
        let names = ["a;b", "n", "n", "grid"].map(Vec::from).to_vec();
        let table = Table::new(TableFormat { kind, ..Default::default() }, b';', names);
        let mut writer = table.writer(0);
        writer.text(b"say \"hi\"\n");
        writer.integer(7);
        writer.empty();
        writer.grid(&[0, 1, 9], Notation::CLASSIC);
        writer.text(b"more,");
        writer.end_row();
        String::from_utf8([table.header(), writer.finish()].concat()).unwrap()
    }

    #[test]
    fn csv_quotes_only_what_needs_it() {
        let expected = "\"a;b\";n;n;grid\n\"say \"\"hi\"\"\n\";7;;.19;more,\n";
        assert_eq!(written(TableKind::Csv), expected);
    }

    #[test]
    fn json_keeps_every_cell_under_a_key_of_its_own() {
        let expected = r#"{"a;b":"say \"hi\"\n","n":7,"n_":null,"grid":".19","surplus1":"more,"}"#;
        assert_eq!(written(TableKind::JsonLines), format!("{expected}\n"));
    }
}
