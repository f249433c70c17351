//! Reads the table that `world:ask` is given.

use crate::defs::{Fact, Key, RichText, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::MAX_SIDE;
use crate::script::Result;
use crate::script::raw::{Call, Index, StackValue};
use crate::sim::{Aim, ENGINE_EVENTS, Filter, Question, QuestionForm, QuestionOption};

const MAX_OPTIONS: usize = 1_000;
const MAX_AREA: usize = 10_000;
const KEYS: [&str; 10] =
    ["title", "text", "options", "pick", "range", "area", "tag", "cancel", "default", "context"];
const PICKS: [&str; 5] = ["cell", "direction", "actor", "item", "text"];
const OPTION_KEYS: [&str; 4] = ["value", "key", "disabled", "description"];
const LABEL_KEYS: [&str; 2] = ["color", "background"];

impl Call<'_> {
    pub(super) fn question(&self, event: Text, table: Index) -> Result<Question> {
        if ENGINE_EVENTS.contains(&&*event) {
            return Err(Diagnostic::new(format!("`{event}` is one of the engine's events"))
                .help("choose another name"));
        }
        self.each_entry(table, |key, _| match &*self.show(key) {
            key if KEYS.contains(&key) => Ok(()),
            key => Err(Diagnostic::new(format!("a question has no `{key}`")).expected(key, KEYS)),
        })?;
        with_fitting_default(Question {
            event,
            title: self.key(table, "title", Call::rich_text)?.unwrap_or_default(),
            text: self.key(table, "text", Call::rich_text)?.unwrap_or_default(),
            form: self.form(table)?,
            may_cancel: self.key(table, "cancel", Call::boolean)?.unwrap_or(true),
            default: self.key(table, "default", Call::fact)?.unwrap_or(Fact::Nil),
            context: self.key(table, "context", Call::fact)?.unwrap_or(Fact::Nil),
        })
    }

    fn form(&self, table: Index) -> Result<QuestionForm> {
        let options = self.key(table, "options", |call, at| call.list(at, MAX_OPTIONS, Call::option))?;
        let pick = self.key(table, "pick", Call::kept_word)?;
        let range = self.key(table, "range", |call, at| call.rounded(at, 2 * MAX_SIDE))?;
        let area = self.key(table, "area", |call, at| call.list(at, MAX_AREA, Call::pos))?;
        let tag = self.key(table, "tag", Call::filter)?;

        let needs = |key: &str, is_given: bool, picks: [&str; 2]| match pick.as_deref() {
            Some(pick) if picks.contains(&pick) => Ok(()),
            _ if is_given => {
                Err(Diagnostic::new(format!("`{key}` needs `pick` to be \"{}\"", picks.join("\" or \""))))
            }
            _ => Ok(()),
        };
        needs("range", range.is_some(), ["cell", "actor"])?;
        needs("area", area.is_some(), ["cell", "actor"])?;
        needs("tag", tag.is_some(), ["item", "actor"])?;
        let (aim, tag) = (Aim { range, area: area.unwrap_or_default() }, tag.unwrap_or(Filter::Any));
        Ok(match (options, pick.as_deref()) {
            (Some(_), Some(_)) => {
                return Err(Diagnostic::new("a question has `options` or `pick`, not both"));
            }
            (Some(options), None) => QuestionForm::Options(with_distinct_keys(options)?),
            (None, None) => QuestionForm::Page,
            (None, Some("cell")) => QuestionForm::Cell(aim),
            (None, Some("actor")) => QuestionForm::Actor(aim, tag),
            (None, Some("item")) => QuestionForm::Item(tag),
            (None, Some("direction")) => QuestionForm::Direction,
            (None, Some("text")) => QuestionForm::Text,
            (None, Some(other)) => {
                return Err(Diagnostic::new(format!("cannot pick `{other}`")).expected(other, PICKS));
            }
        })
    }

    /// A label alone, a handle, or a table that is a label with the option's own keys beside it.
    fn option(&self, at: Index) -> Result<QuestionOption> {
        let (description, key, disabled) = Default::default();
        if let Some((world, id)) = self.game.map(|game| game.world()).zip(self.handle(at).ok()) {
            let thing = world.thing(id).ok_or_else(|| Diagnostic::new("that thing has been removed"))?;
            let description = world.description(thing).map_or(description, |text| (**text).into());
            return Ok(QuestionOption {
                label: (**world.name(thing)).into(),
                description,
                value: Fact::Thing(id),
                key,
                disabled,
            });
        }
        if self.get(at) != StackValue::Table {
            return Ok(QuestionOption {
                label: self.rich_text(at)?,
                description,
                value: self.fact(at)?,
                key,
                disabled,
            });
        }
        let label = self.label(self.table(at)?)?;
        Ok(QuestionOption {
            value: self.key(at, "value", Call::fact)?.unwrap_or_else(|| label.to_string().as_str().into()),
            label,
            description: self.key(at, "description", Call::rich_text)?.unwrap_or_default(),
            key: self.key(at, "key", Call::option_key)?,
            disabled: self.key(at, "disabled", Call::reason)?.flatten(),
        })
    }

    fn label(&self, option: Index) -> Result<RichText> {
        let label = self.push_table(0);
        self.each_entry(option, |key, value| {
            self.host.guard.spend(1);
            match self.get(key) {
                StackValue::Text(_) if OPTION_KEYS.contains(&&*self.show(key)) => {}
                StackValue::Text(_) if !LABEL_KEYS.contains(&&*self.show(key)) => {
                    let unknown = Diagnostic::new(format!("an option has no `{}`", self.show(key)));
                    return Err(unknown
                        .suggest(&self.show(key), OPTION_KEYS.iter().chain(&LABEL_KEYS))
                        .advise(SHAPE));
                }
                _ => {
                    [key, value].into_iter().for_each(|part| self.push_copy(part));
                    self.set_entry(label);
                }
            }
            Ok(())
        })?;
        if self.length(label) == 0 {
            Err(Diagnostic::new("it has no label").help(SHAPE))
        } else {
            self.rich_text(label)
        }
    }

    fn option_key(&self, at: Index) -> Result<char> {
        match self.show(at).parse() {
            Ok(Key::Char(key)) if !key.is_control() => Ok(key),
            _ => Err(self.expected("one character", at)),
        }
    }

    /// False is as nil, so that `disabled = gold < price and "Too dear"` works.
    fn reason(&self, at: Index) -> Result<Option<RichText>> {
        match self.get(at) {
            StackValue::Bool(is_disabled) => Ok(is_disabled.then(RichText::default)),
            _ => self.rich_text(at).map(Some),
        }
    }

    /// A list in order. It may have gaps and `false` in it, as `{ a, is_rich and b or nil, c }` leaves.
    fn list<T>(&self, at: Index, most: usize, read: impl Fn(&Self, Index) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![];
        self.each_entry(self.table(at)?, |key, value| {
            self.charge(1)?;
            let nth = self.whole(key, 1, i32::MAX).map_err(|_| {
                Diagnostic::new(format!("expected a list, got a table with the key `{}`", self.show(key)))
            })?;
            if items.len() == most {
                return Err(Diagnostic::new(format!("it is past the limit of {most} items")));
            }
            if self.is_true(value) {
                items.push((
                    nth,
                    read(self, value).map_err(|problem| problem.within(format_args!("item {nth}")))?,
                ));
            }
            Ok(())
        })?;
        items.sort_by_key(|(nth, _)| *nth);
        Ok(items.into_iter().map(|(_, item)| item).collect())
    }
}

const SHAPE: &str = r#"an option is "Strength", or `{ "Strength", value = "str" }`"#;

fn with_distinct_keys(options: Vec<QuestionOption>) -> Result<Vec<QuestionOption>> {
    let mut keys: Vec<char> = options.iter().filter_map(|option| option.key).collect();
    keys.sort_unstable();
    match keys.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(Diagnostic::new(format!("two options have the key `{}`", pair[0]))),
        None => Ok(options),
    }
}

/// A default is taken as it is, so one that no player could give would reach the handler unnoticed.
fn with_fitting_default(question: Question) -> Result<Question> {
    let (default, options) = (&question.default, question.options());
    let is_label =
        |option: &&QuestionOption| matches!(default, Fact::Text(text) if **text == option.label.to_string());
    let wanted = match (&question.form, default) {
        (_, Fact::Nil | Fact::Bool(false)) | (QuestionForm::Page, _) => None,
        (QuestionForm::Options(_), _) if options.iter().any(|option| option.value == *default) => None,
        (QuestionForm::Options(_), _) => options
            .iter()
            .find(is_label)
            .map(|it| format!("the option's value, {}, and not its label", it.value)),
        (QuestionForm::Cell(_) | QuestionForm::Direction, Fact::Pos(_))
        | (QuestionForm::Actor(..) | QuestionForm::Item(_), Fact::Thing(_))
        | (QuestionForm::Text, Fact::Text(_)) => None,
        (QuestionForm::Cell(_) | QuestionForm::Direction, _) => Some("a position".into()),
        (QuestionForm::Actor(..) | QuestionForm::Item(_), _) => Some("a handle".into()),
        (QuestionForm::Text, _) => Some("a string".into()),
    };
    wanted.map_or(Ok(question), |wanted| Err(Diagnostic::new(format!("`default` must be {wanted}"))))
}
