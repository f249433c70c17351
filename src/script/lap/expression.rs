//! The s-expressions that plan files are written in.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::script::Result;

const MAX_DEPTH: usize = 32;

pub struct Expression {
    pub place: Place,
    pub form: Form,
}

pub enum Form {
    Atom(String),
    Quoted(String),
    List(Vec<Expression>),
}

impl Expression {
    pub fn atom(&self) -> Option<&str> {
        if let Form::Atom(text) = &self.form { Some(text) } else { None }
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.atom().is_some_and(|text| text.eq_ignore_ascii_case(keyword))
    }

    /// Whether it is `nil` or `()`.
    pub fn is_empty(&self) -> bool {
        self.is("nil") || matches!(&self.form, Form::List(items) if items.is_empty())
    }

    /// Its items. `nil` is an empty list.
    pub fn list(&self, what: &str) -> Result<&[Expression]> {
        match &self.form {
            Form::List(items) => Ok(items),
            _ if self.is("nil") => Ok(&[]),
            _ => Err(self.expected(what)),
        }
    }

    /// What follows the keyword, if this is a list that starts with it.
    pub fn after(&self, keyword: &str) -> Option<&[Expression]> {
        let Form::List(items) = &self.form else { return None };
        items.split_first().filter(|(first, _)| first.is(keyword)).map(|(_, rest)| rest)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match &self.form {
            Form::Atom(text) => format!("`{text}`"),
            Form::Quoted(_) => "a string".into(),
            Form::List(items) => {
                items.first().and_then(Expression::atom).map_or("a list".into(), |it| format!("`({it} ...)`"))
            }
        };
        Diagnostic::new(format!("expected {what}, found {found}")).at(self.place.clone())
    }
}

/// The expressions at the top of a file.
pub fn parse(file: &Arc<SourceFile>) -> Result<Vec<Expression>> {
    let mut open: Vec<(Place, Vec<Expression>)> = vec![];
    let mut items = vec![];
    let mut rest = file.text.trim_start();
    while let Some(first) = rest.chars().next() {
        let place = Place::offset(file, file.text.len() - rest.len());
        let wrong = |what: &str| Diagnostic::new(what).at(place.clone());
        let length = match first {
            ';' | '#' => rest.find('\n').unwrap_or(rest.len()),
            '(' if open.len() == MAX_DEPTH => {
                return Err(wrong(&format!("lists are nested past the limit of {MAX_DEPTH}")));
            }
            '(' => {
                open.push((place, std::mem::take(&mut items)));
                1
            }
            ')' => {
                let (place, outer) = open.pop().ok_or_else(|| wrong("this `)` has no matching `(`"))?;
                let form = Form::List(std::mem::replace(&mut items, outer));
                items.push(Expression { place, form });
                1
            }
            '"' => {
                let end = rest[1..].find('"').ok_or_else(|| wrong("this string is never closed"))?;
                items.push(Expression { place, form: Form::Quoted(rest[1..=end].into()) });
                end + 2
            }
            _ => {
                let end =
                    rest.find(|c: char| c.is_whitespace() || "();#\"".contains(c)).unwrap_or(rest.len());
                items.push(Expression { place, form: Form::Atom(rest[..end].into()) });
                end
            }
        };
        rest = rest[length..].trim_start();
    }
    match open.pop() {
        Some((place, _)) => Err(Diagnostic::new("this `(` is never closed").at(place)),
        None => Ok(items),
    }
}
