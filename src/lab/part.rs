//! Reads a CSV file of runs or of points, which a spreadsheet may have saved.

use std::fs::File;
use std::path::Path;

use csv::{ByteRecord, Position, ReaderBuilder, StringRecord};

use crate::diagnostic::{Diagnostic, cannot_read};

const DELIMITERS: [u8; 3] = *b",;\t";
/// How many rows may stand above the header.
const MAX_TITLE_ROWS: usize = 10;

/// A spreadsheet rounds a longer seed.
const MAX_EXACT_SEED: u64 = 99_999_999_999;

pub struct Part<'a> {
    pub path: &'a Path,
    pub header: Vec<String>,
    reader: csv::Reader<File>,
    row: StringRecord,
    /// The byte at which the row that was read last starts.
    pub start: u64,
    /// The decimal mark, once a row has shown it. Unless commas separate the cells, it may be either.
    mark: Option<char>,
}

impl<'a> Part<'a> {
    /// The header is the first row that has the column `key`, which is named after the command that writes it.
    pub fn open(path: &'a Path, key: &str) -> Result<Part<'a>, Diagnostic> {
        let has_key = |cells: &ByteRecord| {
            cells.len() > 1 && cells.iter().any(|cell| cell.eq_ignore_ascii_case(key.as_bytes()))
        };
        Part::with_header(path, has_key)?.ok_or_else(|| {
            let problem =
                format!("{}:1: this is not a shard's file: it has no column `{key}`", path.display());
            Diagnostic::new(problem)
                .help(format!("give the file that `wyrmind {key} -o` wrote, as CSV in UTF-8"))
        })
    }

    /// Opens it at the first row that is a header, under the first delimiter that gives one.
    pub fn with_header(
        path: &'a Path,
        is_header: impl Fn(&ByteRecord) -> bool,
    ) -> Result<Option<Part<'a>>, Diagnostic> {
        let mut cells = ByteRecord::new();
        for delimiter in DELIMITERS {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
            let mut reader = builder.from_path(path).map_err(cannot_read(path))?;
            for _ in 0..=MAX_TITLE_ROWS {
                reader.read_byte_record(&mut cells).map_err(cannot_read(path))?;
                if is_header(&cells) {
                    let start = cells.position().map_or(0, Position::byte);
                    let (row, mark) = (StringRecord::new(), (delimiter == b',').then_some('.'));
                    let part = Part { path, header: vec![], reader, row, start, mark };
                    return part.titled(cells).map(Some);
                }
            }
        }
        Ok(None)
    }

    fn titled(mut self, cells: ByteRecord) -> Result<Part<'a>, Diagnostic> {
        for name in &StringRecord::from_byte_record(cells).map_err(|_| self.not_utf8())? {
            if !name.is_empty() && self.header.iter().any(|earlier| earlier == name) {
                return Err(self.wrong(format!("there are two columns `{name}`")));
            }
            self.header.push(name.into());
        }
        Ok(self)
    }

    /// The place of a column that must be there.
    pub fn column(&self, name: &str) -> Result<usize, Diagnostic> {
        let exact = self.header.iter().position(|own| own == name);
        let found = exact.or_else(|| self.header.iter().position(|own| own.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| {
            self.wrong(format!("the column `{name}` is missing"))
                .help("use the same options for --merge as for the shards")
        })
    }

    /// Moves to the next row that is not blank, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool, Diagnostic> {
        loop {
            self.start = self.reader.position().byte();
            match self.reader.read_record(&mut self.row) {
                Ok(false) => return Ok(false),
                Ok(true) if self.row.iter().all(str::is_empty) => {}
                Ok(true) if self.row.iter().skip(self.header.len()).all(str::is_empty) => {
                    self.mark = self.mark.or_else(|| self.row.iter().find_map(decimal_mark));
                    return Ok(true);
                }
                Ok(true) => return Err(self.wrong("this row has more cells than the header")),
                Err(error) if error.is_io_error() => return Err(cannot_read(self.path)(error)),
                Err(_) => return Err(self.not_utf8()),
            }
        }
    }

    /// Moves to a row that has been read before.
    pub fn go_to(&mut self, start: u64) -> Result<(), Diagnostic> {
        if start != self.start {
            self.reader.seek(Position::new().set_byte(start).clone()).map_err(cannot_read(self.path))?;
            self.advance()?;
        }
        Ok(())
    }

    pub fn text(&self, column: usize) -> &str {
        self.row.get(column).unwrap_or("")
    }

    pub fn is_number(&self, column: usize) -> bool {
        parse(self.text(column)).is_some()
    }

    /// Read every row before the first number, since any row may be the one that shows the decimal mark.
    pub fn number(&self, column: usize) -> Result<f64, Diagnostic> {
        let text = self.text(column);
        let number = parse(text).ok_or_else(|| self.bad_cell(column, "a number"))?;
        if text.contains(['.', ',']) && self.mark.is_none_or(|mark| !text.contains(mark)) {
            let unclear =
                self.wrong(format!("the separator in `{text}` could be for decimals or for thousands"));
            return Err(
                unclear.help("save the file with commas between cells, a point for decimals, and no separator for thousands")
            );
        }
        Ok(number)
    }

    pub fn whole(&self, column: usize) -> Result<u64, Diagnostic> {
        self.text(column).parse().or_else(|_| {
            let number =
                Some(self.number(column)?).filter(|it| it.fract() == 0.0 && (0.0..1e15).contains(it));
            number.map(|number| number as u64).ok_or_else(|| self.bad_cell(column, "a whole number"))
        })
    }

    /// A row has another's seed if only some of the columns were sorted.
    pub fn check_seed(&self, column: usize, seed: u64, owner: std::fmt::Arguments) -> Result<(), Diagnostic> {
        let is_right = seed > MAX_EXACT_SEED || self.whole(column)? == seed;
        if is_right { Ok(()) } else { Err(self.bad_cell(column, &format!("the seed of {owner}"))) }
    }

    pub fn bad_cell(&self, column: usize, wanted: &str) -> Diagnostic {
        self.wrong(format!("`{}` in the column `{}` is not {wanted}", self.text(column), self.header[column]))
            .help("a spreadsheet may have changed it: merge the file as the shard wrote it, or play that shard again")
    }

    fn not_utf8(&self) -> Diagnostic {
        self.wrong("this is not UTF-8 text").help("save it as \"CSV UTF-8\"")
    }

    pub fn wrong(&self, what: impl std::fmt::Display) -> Diagnostic {
        self.blame(Diagnostic::new(what.to_string()))
    }

    /// Says that a problem is in the row that was read last.
    pub fn blame(&self, problem: Diagnostic) -> Diagnostic {
        problem.prefix(&format!("{}:{}: ", self.path.display(), self.line()))
    }

    /// The reader's own count lags after a carriage return or an empty line, so this counts from the start.
    fn line(&self) -> usize {
        let bytes = std::fs::read(self.path).unwrap_or_default();
        let (before, after) = bytes.split_at(bytes.len().min(self.start as usize));
        let breaks = after.iter().take_while(|byte| matches!(byte, b'\r' | b'\n'));
        1 + before.iter().chain(breaks).filter(|&&byte| byte == b'\n').count()
    }
}

fn parse(text: &str) -> Option<f64> {
    text.replacen(',', ".", 1).parse().ok().filter(|number: &f64| !number.is_nan())
}

/// A number's decimal mark, unless it has none or could be a whole one such as 1.247.
fn decimal_mark(text: &str) -> Option<char> {
    let (whole, fraction) = text.trim_start_matches('-').split_once(['.', ','])?;
    let may_be_thousands = fraction.len() == 3 && whole.len() <= 3 && !whole.starts_with('0');
    parse(text).filter(|_| !may_be_thousands).map(|_| if text.contains('.') { '.' } else { ',' })
}
