use std::fmt;

use crate::diagnostic::{Diagnostic, Place, Problems};

/// One or more mistakes. It prints a line for each, with its file and line where it has them.
pub struct Error(Box<Problems>);

impl Error {
    pub(super) fn new(message: impl Into<String>) -> Error {
        Diagnostic::new(message).into()
    }

    /// The file of the first mistake that has one, as the command line shows it.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| &*place.file.shown)
    }

    /// That mistake's line, from 1.
    pub fn line(&self) -> Option<u32> {
        self.place().map(|place| place.line)
    }

    fn place(&self) -> Option<&Place> {
        self.0.errors().chain(self.0.iter()).find_map(|problem| problem.place.as_ref())
    }
}

impl<T: Into<Problems>> From<T> for Error {
    fn from(problems: T) -> Error {
        Error(Box::new(problems.into()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.to_string().trim_end())
    }
}

/// The same as `Display`, since this is what shows when `main` returns one.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Fails with all of these, if there are any.
pub(super) fn unless_any(mistakes: impl IntoIterator<Item = Diagnostic>) -> Result<(), Error> {
    let mut problems = Problems::default();
    problems.extend(mistakes);
    if problems.has_errors() { Err(problems.into()) } else { Ok(()) }
}
