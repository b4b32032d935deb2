//! The rows that a `RowWriter` packs for the binary formats: each cell as a mark and its text.

/// Starts a packed cell and gives its kind, or ends a packed row. UTF-8 has none of these bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A list of whole numbers, as JSON without spaces.
    List = 0xf6,
    /// A list of such lists, none of which is empty.
    Lists,
    /// Starts a row that is no data, but stands for the arrays of the rows after it.
    Ticket,
    /// Text from an input without types, which may be meant as a number.
    Untyped,
    Boolean,
    Text,
    Decimal,
    Integer,
    Empty,
    EndOfRow,
}

impl Mark {
    fn of(byte: u8) -> Option<Self> {
        use Mark::*;
        let all = [List, Lists, Ticket, Untyped, Boolean, Text, Decimal, Integer, Empty, EndOfRow];
        all.get(usize::from(byte.checked_sub(List as u8)?)).copied()
    }
}

/// The cells of each row, as kind and text.
pub(crate) fn rows(bytes: &[u8]) -> impl Iterator<Item = impl Iterator<Item = (Mark, &str)>> {
    let mut start = 0;
    memchr::memchr_iter(Mark::EndOfRow as u8, bytes).map(move |end| {
        let mut row = &bytes[std::mem::replace(&mut start, end + 1)..end];
        std::iter::from_fn(move || {
            let (&mark, rest) = row.split_first()?;
            // The text ends where UTF-8 does, which is far quicker to find than the next mark.
            let end = str::from_utf8(rest).map_or_else(|error| error.valid_up_to(), str::len);
            let text;
            (text, row) = rest.split_at(end);
            let mark = Mark::of(mark).expect("a mark follows each cell's UTF-8");
            Some((mark, str::from_utf8(text).expect("it is valid up to its end")))
        })
    })
}

#[cfg(feature = "batch-parquet")]
pub(super) fn ticket(row: &[u8]) -> Option<u64> {
    rows(row).next()?.next().filter(|&(mark, _)| mark == Mark::Ticket)?.1.parse().ok()
}

/// Whether a number that is spelled as in JSON keeps all its digits as an `f64`.
pub(crate) fn is_double(text: &str) -> bool {
    let digits = |text: &str| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    };
    let is_short = text.len() <= f64::DIGITS as usize && !text.contains(['e', 'E']);
    is_short
        || text.parse::<f64>().is_ok_and(|number| digits(&format!("{number:e}")) == digits(text))
}
