//! Reads a design from a CSV file: a column for each thing to set, and a row for each point.

use std::path::Path;

use super::Axis;
use super::plan::MAX_VALUES;
use crate::defs::Defs;
use crate::diagnostic::Diagnostic;
use crate::lab::part::Part;
use crate::session::SettableFinder;

/// An axis for each column. One with no title, such as the row numbers of pandas and R, is left out.
pub fn read_points(path: &Path, finder: &SettableFinder, defs: &Defs) -> Result<Vec<Axis>, Diagnostic> {
    let mut part = open(path, finder)?;
    let mut columns = vec![];
    for (column, name) in part.header.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let settable = finder.find(name).map_err(|problem| part.blame(problem))?;
        columns.push((
            column,
            Axis { param: name.as_str().into(), settable, values: vec![], is_of_points: true },
        ));
    }
    // Any row may be the one that shows the decimal mark.
    let mut rows = vec![];
    while part.advance()? {
        if rows.len() == MAX_VALUES {
            return Err(part.wrong(format!("this file is over the limit of {MAX_VALUES} points")));
        }
        rows.push(part.start);
    }
    if rows.is_empty() {
        return Err(part.wrong("there are no points").help("put one in each row below the header"));
    }
    for row in rows {
        part.go_to(row)?;
        for (column, axis) in &mut columns {
            let text = match part.text(*column) {
                "" => return Err(part.wrong(format!("this point has no value for `{}`", axis.param))),
                _ if axis.settable.has_ranges(defs) && part.is_number(*column) => {
                    part.number(*column)?.to_string()
                }
                text => text.into(),
            };
            axis.values.push(axis.settable.read(defs, &text).map_err(|problem| part.blame(problem))?);
        }
    }
    Ok(columns.into_iter().map(|(_, axis)| axis).collect())
}

/// The header is the first row that names something to set. Without one, the first row is found wanting.
fn open<'a>(path: &'a Path, finder: &SettableFinder) -> Result<Part<'a>, Diagnostic> {
    if path.exists() && !path.is_file() {
        return Err(Diagnostic::new(format!("{} is not a file", path.display()))
            .help("save the points as a CSV file"));
    }
    let names_something = |cell: &[u8]| finder.find(&String::from_utf8_lossy(cell)).is_ok();
    let has_text = |cells: &csv::ByteRecord| cells.iter().any(|cell| !cell.is_empty());
    let mut found = Part::with_header(path, |cells| cells.iter().any(names_something))?;
    if found.is_none() {
        found = Part::with_header(path, |cells| cells.len() > 1 && has_text(cells))?;
    }
    if found.is_none() {
        found = Part::with_header(path, has_text)?;
    }
    let empty = || Diagnostic::new(format!("{}:1: there is no header", path.display()));
    found.ok_or_else(|| empty().help("in the first row, give each column a NAME as for --set"))
}
