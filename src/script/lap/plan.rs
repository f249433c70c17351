//! The grammar of a plan file.

use std::cmp::Ordering;
use std::sync::Arc;

use indexmap::IndexMap;

use super::expression::{self, Expression, Form};
use crate::diagnostic::{Diagnostic, Place, SourceFile};
use crate::script::Result;

const DIALECTS: [&str; 4] = ["DC", "RDC", "SDC", "SRDC"];

pub struct LapPlan {
    pub drives: Aggregate,
    /// The competences and action patterns.
    pub definitions: IndexMap<String, Aggregate>,
}

#[derive(Clone)]
pub struct LapWord {
    pub text: String,
    pub place: Place,
}

pub struct Aggregate {
    pub name: LapWord,
    pub goal: Vec<LapSense>,
    pub body: Body,
}

pub enum Body {
    /// The levels, one after another.
    Entries(Vec<PlanElement>),
    Steps(Vec<PatternStep>),
}

/// An act, a competence or a pattern by name, or a comparison that must hold for the pattern to go on.
pub type PatternStep = LapSense;

pub struct PlanElement {
    pub name: LapWord,
    pub trigger: Vec<LapSense>,
    pub target: LapWord,
    pub tries: Option<u32>,
    pub every: Option<u32>,
}

#[derive(Clone)]
pub struct LapSense {
    pub name: LapWord,
    pub test: Option<(Literal, Predicate)>,
}

#[derive(Clone)]
pub enum Literal {
    Nil,
    Number(f64),
    Text(String),
}

#[derive(Clone, Copy)]
pub enum Predicate {
    Same,
    Different,
    Less,
    Greater,
    AtMost,
    AtLeast,
}

impl Literal {
    pub fn is_true(&self) -> bool {
        !matches!(self, Literal::Nil | Literal::Number(0.0))
    }
}

impl Predicate {
    /// `order` is nothing for values of different types, which are only ever different.
    pub fn accepts(self, order: Option<Ordering>) -> bool {
        let test = match self {
            Predicate::Same => Ordering::is_eq,
            Predicate::Different => return order.is_none_or(Ordering::is_ne),
            Predicate::Less => Ordering::is_lt,
            Predicate::Greater => Ordering::is_gt,
            Predicate::AtMost => Ordering::is_le,
            Predicate::AtLeast => Ordering::is_ge,
        };
        order.is_some_and(test)
    }
}

impl LapPlan {
    pub fn parse(file: &Arc<SourceFile>) -> Result<LapPlan> {
        let top = expression::parse(file)?;
        let forms = match &top[..] {
            [only] => only.list("a list of definitions")?,
            [_, second, ..] => {
                return Err(second
                    .expected("the end of the file")
                    .help("a plan is one list: put it all in `( )`"));
            }
            [] => &[],
        };
        let (mut drives, mut definitions) = (None::<Aggregate>, IndexMap::<String, Aggregate>::new());
        for form in forms {
            let Some((head, rest)) = form.list("a definition")?.split_first() else { continue };
            let twice = |new: &Aggregate, old: &Aggregate, what: String| {
                Diagnostic::new(what).at(new.name.place.clone()).related(old.name.place.clone(), "the first")
            };
            if DIALECTS.iter().any(|dialect| head.is(dialect)) {
                let new = definition(form, rest, Some("drives"))?;
                drives
                    .iter()
                    .try_for_each(|old| Err(twice(&new, old, "a plan has one drive collection".into())))?;
                drives = Some(new);
            } else if head.is("C") || head.is("AP") {
                let new = definition(form, rest, head.is("C").then_some("elements"))?;
                let old = definitions.get(&new.name.text);
                old.iter().try_for_each(|old| {
                    Err(twice(&new, old, format!("`{}` is defined twice", new.name.text)))
                })?;
                definitions.insert(new.name.text.clone(), new);
            } else if !head.is("documentation") {
                let word = head.atom().ok_or_else(|| head.expected("a keyword such as `AP`"))?;
                let problem =
                    Diagnostic::new(format!("unknown dialect or keyword `{word}`")).at(head.place.clone());
                return Err(problem.help("expected `DC`, `RDC`, `SDC`, `SRDC`, `C`, `AP` or `documentation`"));
            }
        }
        let absent = || Diagnostic::new("the plan has no drive collection").at(Place::line(file, 1));
        let plan = LapPlan {
            drives: drives.ok_or_else(|| absent().help("add `(SDC name (drives ...))`"))?,
            definitions,
        };
        plan.check_cycles()?;
        Ok(plan)
    }

    /// Searches depth first, with a list in place of recursion since a chain may be of any length.
    fn check_cycles(&self) -> Result<()> {
        let mut is_seen = vec![false; self.definitions.len()];
        let mut on_trail = is_seen.clone();
        for start in 0..self.definitions.len() {
            let mut trail =
                if std::mem::replace(&mut is_seen[start], true) { vec![] } else { vec![(start, 0)] };
            while let Some((at, next)) = trail.pop() {
                let target = match &self.definitions[at].body {
                    Body::Entries(entries) => entries.get(next).map(|entry| &entry.target),
                    Body::Steps(steps) => steps.get(next).map(|step| &step.name),
                };
                on_trail[at] = target.is_some();
                let Some(target) = target else { continue };
                trail.push((at, next + 1));
                match self.definitions.get_index_of(&target.text) {
                    Some(to) if on_trail[to] => {
                        let cycle =
                            trail.iter().map(|step| step.0).skip_while(|&step| step != to).chain([to]);
                        let names: Vec<&str> = cycle.map(|step| &*self.definitions[step].name.text).collect();
                        return Err(Diagnostic::new(format!("the plan has a cycle: {}", names.join(" -> ")))
                            .at(target.place.clone()));
                    }
                    Some(to) if !std::mem::replace(&mut is_seen[to], true) => trail.push((to, 0)),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// The parts that say something: an optional part may be `nil` or `()`, and a string is a comment.
fn meaningful(parts: &[Expression]) -> impl Iterator<Item = &Expression> {
    parts.iter().filter(|part| !part.is_empty() && !matches!(part.form, Form::Quoted(_)))
}

/// `levels` is the keyword before its levels. An action pattern has none.
fn definition(form: &Expression, parts: &[Expression], levels: Option<&str>) -> Result<Aggregate> {
    let (name, parts) = parts.split_first().ok_or_else(|| form.expected("a name after the keyword"))?;
    let (name, mut goal, mut body) = (word(name)?, None, None);
    let has_no_steps = levels.is_none() && parts.iter().any(Expression::is_empty);
    let parts: Vec<&Expression> = meaningful(parts).collect();
    for (index, part) in parts.iter().enumerate() {
        match (part.after("goal"), levels) {
            (Some(_), Some(_)) if goal.is_some() => {
                return Err(Diagnostic::new(format!("`{}` has two goals", name.text))
                    .at(part.place.clone())
                    .help("put all the senses in one"));
            }
            (Some(list), Some(_)) => goal = Some(senses(list)?),
            (_, Some(keyword))
                if body.is_none()
                    && let Some(levels) = part.after(keyword) =>
            {
                let levels = levels.iter().map(|level| level.list("a level: a list of entries"));
                let entries = levels.collect::<Result<Vec<_>>>()?.into_iter().flat_map(meaningful);
                body = Some(Body::Entries(entries.map(entry).collect::<Result<_>>()?));
            }
            (_, None) if index + 1 == parts.len() && period(part).is_err() => {
                let steps = meaningful(part.list("a list of steps")?);
                body = Some(Body::Steps(steps.map(sense).collect::<Result<_>>()?));
            }
            // A time limit is read and ignored, since every decision starts from the top.
            _ => drop(period(part).map_err(|problem| {
                problem.or_help(levels.map(|it| format!("or `(goal ...)` or `({it} ...)`")))
            })?),
        }
    }
    let absent = || {
        form.expected(&levels.map_or("a list of steps".into(), |keyword| format!("`({keyword} ...)` in it")))
    };
    let body = body.or(has_no_steps.then_some(Body::Steps(vec![]))).ok_or_else(absent)?;
    Ok(Aggregate { name, goal: goal.unwrap_or_default(), body })
}

fn entry(expression: &Expression) -> Result<PlanElement> {
    let what = "an entry: `(name (trigger ...) target)`";
    let (name, parts) = expression.list(what)?.split_first().ok_or_else(|| expression.expected(what))?;
    let mut parts = meaningful(parts).peekable();
    let trigger =
        parts.next_if(|part| part.after("trigger").is_some()).and_then(|part| part.after("trigger"));
    let target = word(parts.next().ok_or_else(|| expression.expected("a target in this entry"))?)?;
    let mut entry = PlanElement {
        name: word(name)?,
        trigger: senses(trigger.unwrap_or(&[]))?,
        target,
        tries: None,
        every: None,
    };
    for part in parts {
        match part.form {
            Form::Atom(_) => {
                let tries = number(part).ok().filter(|tries| tries.fract() == 0.0);
                let tries = tries.ok_or_else(|| part.expected("a whole number of tries after the target"))?;
                // Editors write 0 or -1 for no limit.
                entry.tries = Some(tries as u32).filter(|&tries| tries > 0);
            }
            _ => entry.every = period(part)?,
        }
    }
    Ok(entry)
}

/// `(unit n)` in turns, of which one passes each second.
fn period(expression: &Expression) -> Result<Option<u32>> {
    let what = "a time such as `(seconds 2)`";
    let [unit, count] = expression.list(what)? else { return Err(expression.expected(what)) };
    let turns = match unit.atom().unwrap_or("").to_lowercase().as_str() {
        "hours" => number(count)? * 3600.0,
        "minutes" => number(count)? * 60.0,
        "seconds" | "ticks" | "none" => number(count)?,
        "hz" => 1.0 / number(count)?,
        "pm" => 60.0 / number(count)?,
        _ => return Err(unit.expected("a unit: hours, minutes, seconds, ticks, none, hz or pm")),
    };
    Ok((turns.is_finite() && turns > 0.0).then_some((turns - 1e-9).ceil().max(1.0) as u32))
}

/// What follows `goal` or `trigger`.
fn senses(parts: &[Expression]) -> Result<Vec<LapSense>> {
    match parts {
        [] => Ok(vec![]),
        [list] => list.list("a list of senses")?.iter().filter(|it| !it.is_empty()).map(sense).collect(),
        [_, extra, ..] => Err(extra.expected("one list that holds all the senses")),
    }
}

fn sense(expression: &Expression) -> Result<LapSense> {
    let Form::List(parts) = &expression.form else {
        if number(expression).or(comparison(expression).map(|_| 0.0)).is_ok() {
            let fix = "a comparison needs its own parentheses, as in `(trigger ((hunger 5 >)))`";
            return Err(expression.expected("a name").help(fix));
        }
        return Ok(LapSense { name: word(expression)?, test: None });
    };
    let (name, value, comparison) = match &parts[..] {
        [_, sign, ..] if !sign.is("nil") && comparison(sign).is_ok() => {
            return Err(sign.expected("a value").help("the comparison comes last, as in `(hunger 5 >)`"));
        }
        [name] => return Ok(LapSense { name: word(name)?, test: None }),
        [name, value] => (name, value, Predicate::Same),
        [name, value, sign] => (name, value, comparison(sign)?),
        _ => return Err(expression.expected("a sense: `(name value comparison)`")),
    };
    let value = match &value.form {
        Form::Atom(_) if value.is("nil") => Literal::Nil,
        Form::Atom(_) if value.is("true") || value.is("false") => {
            Literal::Number(f64::from(u8::from(value.is("true"))))
        }
        // Read as a name, this would quietly equal no number.
        Form::Atom(text) if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() => {
            return Err(value.expected("a number with a decimal point"));
        }
        Form::Atom(text) => number(value)
            .map_or_else(|_| Literal::Text(text.trim_start_matches('\'').into()), Literal::Number),
        Form::Quoted(text) => Literal::Text(text.clone()),
        Form::List(_) => return Err(value.expected("a value")),
    };
    Ok(LapSense { name: word(name)?, test: Some((value, comparison)) })
}

fn comparison(sign: &Expression) -> Result<Predicate> {
    Ok(match sign.atom() {
        Some("==" | "=") => Predicate::Same,
        Some("!=") => Predicate::Different,
        Some("<") => Predicate::Less,
        Some(">") => Predicate::Greater,
        Some("<=") => Predicate::AtMost,
        Some(">=") => Predicate::AtLeast,
        _ if sign.is("nil") => Predicate::Same,
        _ => return Err(sign.expected("a comparison: ==, =, !=, <, >, <= or >=")),
    })
}

fn word(expression: &Expression) -> Result<LapWord> {
    let text =
        expression.atom().filter(|text| text.len() <= 200).ok_or_else(|| expression.expected("a name"))?;
    Ok(LapWord { text: text.into(), place: expression.place.clone() })
}

fn number(expression: &Expression) -> Result<f64> {
    let number = expression.atom().and_then(|text| text.parse::<f64>().ok());
    number.filter(|number| number.is_finite()).ok_or_else(|| expression.expected("a number"))
}
