//! What the console keeps from line to line.
//!
//! No Lua value outlives a line. Variables are kept as the Lua that makes them again, and that goes in front of the
//! next line. So the text that history records is all that a replay needs.

use super::compile;
use super::keeper::{SOURCES, literal};
use crate::script::Result;
use crate::sim::Answer;

#[derive(Clone, Default)]
pub struct ConsoleVariables(String);

impl ConsoleVariables {
    /// A line, as Lua that stands alone.
    pub fn statement(&self, line: &str) -> String {
        // A local would end with its line.
        let global = line.strip_prefix("local ").map(str::trim_start).filter(|rest| compile(rest).is_ok());
        let line = global.unwrap_or(line);
        match definition(line) {
            Some((name, function)) => self.before(&format!(
                "{name} = {function}\n{SOURCES}[{name}] = {}",
                literal(function.as_bytes())
            )),
            None => self.expression(line).unwrap_or_else(|_| self.before(line)),
        }
    }

    /// The same for what must be an expression.
    pub fn expression(&self, source: &str) -> Result<String> {
        let source = format!("return {source}");
        compile(&source).map(|_| self.before(&source))
    }

    /// Takes the variables that a [`ConsoleVariables::statement`] has left.
    pub fn update(&mut self, answer: &Answer) {
        self.0.clone_from(&answer.variables);
    }

    fn before(&self, body: &str) -> String {
        format!("do {SOURCES} = {{}} {} end {body}", self.0)
    }
}

/// The name and the text of a function, if the line does nothing but define it. Such a one can use no locals from
/// outside, so its text is all that there is to it.
fn definition(line: &str) -> Option<(&str, String)> {
    let (name, function) = match line.strip_prefix("function ") {
        Some(rest) => rest.split_once('(').map(|(name, rest)| (name, format!("function({rest}")))?,
        None => line.split_once('=').map(|(name, value)| (name, value.trim().to_string()))?,
    };
    let name = name.trim();
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let rest = function.strip_prefix("function")?.trim_start();
    let is_one_value = || compile(&format!("{name} = ({function}\n)")).is_ok();
    (is_name && rest.starts_with('(') && is_one_value()).then_some((name, function))
}
