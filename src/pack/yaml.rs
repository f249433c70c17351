//! Builds [`Node`]s from the events of a YAML parser.

mod traps;

use std::borrow::Cow;
use std::sync::Arc;

use granit_parser::{Event, Marker, Parser, ScalarStyle, Span, StrInput, StructureStyle, Tag};
use rustc_hash::{FxHashMap, FxHashSet};

use super::node::{Keys, MAX_VALUES, Quoting, too_many_values};
use super::{Files, Node, Origin, Value};
use crate::diagnostic::{Diagnostic, Place, Problems, SourceFile};

/// What a file may grow to once its aliases are expanded. A value weighs 1, and so do 32 bytes of text.
const MAX_WEIGHT: usize = 1_000_000;
pub(super) const MAX_DEPTH: usize = 32;

type Result<T> = std::result::Result<T, Diagnostic>;

impl Files {
    /// The file's documents, or none if it cannot be parsed. An empty file has one, which is null.
    pub fn parse(&mut self, file: &Arc<SourceFile>, problems: &mut Problems) -> Vec<Node> {
        let start = Origin { file: self.all.len() as u32, offset: 0 };
        self.all.push(file.clone());
        let options = granit_parser::options! {
            flow_nesting_limit: MAX_DEPTH + 1,
            block_scalar_eof_without_line_feed: true,
            emit_comments: true,
            max_buffered_comment_events: usize::MAX,
        };
        let mut builder = DocumentBuilder {
            events: Parser::new_from_str_with_options(&file.text, options),
            file,
            start,
            open: vec![],
            end: 0,
            anchors: FxHashMap::default(),
            anchored: 0,
            weight: 0,
            allowance: MAX_WEIGHT.min(MAX_VALUES.saturating_sub(self.values)),
            explained: &mut self.explained,
            problems,
        };
        let documents = builder.documents();
        self.values += builder.weight;
        problems.note(documents).unwrap_or_default()
    }
}

struct DocumentBuilder<'a> {
    events: Parser<'a, StrInput<'a>>,
    file: &'a Arc<SourceFile>,
    start: Origin,
    /// For each list and map that has not ended, where its bracket is, if it has one.
    open: Vec<Option<usize>>,
    /// Where the last event ended.
    end: usize,
    anchors: FxHashMap<usize, Anchor>,
    /// The weight of those copies. Anchors inside one another hold the same values again.
    anchored: usize,
    weight: usize,
    allowance: usize,
    explained: &'a mut FxHashSet<Origin>,
    problems: &'a mut Problems,
}

struct Anchor {
    node: Node,
    weight: usize,
    height: usize,
}

impl<'a> DocumentBuilder<'a> {
    fn documents(&mut self) -> Result<Vec<Node>> {
        let mut documents = vec![];
        loop {
            match self.next()? {
                (Event::StreamEnd { .. }, _) => break,
                (event, span) if event.is_node() => documents.push(self.node(event, span, None)?),
                _ => {}
            }
        }
        documents.extend(documents.is_empty().then_some(Node { origin: self.start, value: Value::Null }));
        Ok(documents)
    }

    fn next(&mut self) -> Result<(Event<'a>, Span)> {
        loop {
            match self.events.next().unwrap_or_else(|| Ok((Event::stream_end(), Span::default()))) {
                Ok((Event::Comment { .. }, span)) => {
                    self.problems.extend(traps::entry_as_comment(self.file, offset(span.start)))
                }
                Ok((event, span)) => {
                    self.end = offset(span.end);
                    return Ok((event, span));
                }
                Err(error) => {
                    let bracket = self.open.last().copied().flatten();
                    return Err(traps::syntax_error(self.file, &error, self.end, bracket));
                }
            }
        }
    }

    /// The node that starts with this event. One that takes several lines counts as written where its `key` is.
    fn node(&mut self, event: Event, span: Span, key: Option<Marker>) -> Result<Node> {
        let (own, keyed) = (self.origin(span.start), self.origin(key.unwrap_or(span.start)));
        let (anchor, before) = (event.anchor_id(), self.weight);
        if let Some(tag) = event.tag().filter(|tag| !tag.is_yaml_core_schema()) {
            let problem =
                self.problem(self.origin(span.tag_start.unwrap_or(span.start)), "`!` starts a YAML tag here");
            return Err(problem.help(format!("put the value in quotes, as in \"{}\"", tag.original())));
        }
        let (origin, value) = match event {
            Event::Alias { anchor_id, .. } => return self.alias(anchor_id, own),
            Event::SequenceStart { style, .. } => (keyed, self.within(style, span, DocumentBuilder::list)?),
            Event::MappingStart { style, .. } => (keyed, self.within(style, span, DocumentBuilder::map)?),
            Event::Scalar { value, style, tag, .. } => match scalar(value, style, tag.as_deref(), span) {
                text @ Value::Text(_, Quoting::Literal) => {
                    match key.map(|key| traps::check_rows(self.file, span, key)) {
                        Some(Err(problem)) if problem.is_tolerable => self.problems.push(problem),
                        other => other.unwrap_or(Ok(()))?,
                    }
                    (keyed, text)
                }
                text @ Value::Text(_, Quoting::Plain | Quoting::Quoted) if !span.is_empty() => (own, text),
                other => (keyed, other),
            },
            _ => return Err(self.problem(own, "expected a value")),
        };
        self.weigh(value.weight(), origin)?;
        let node = Node { origin, value };
        if let Some(id) = anchor {
            let weight = self.weight - before;
            self.anchored += weight;
            if self.anchored > MAX_VALUES {
                return Err(self.problem(origin, &too_many_values()));
            }
            self.anchors.insert(id, Anchor { node: node.clone(), weight, height: node.height() });
        }
        Ok(node)
    }

    fn alias(&mut self, id: usize, origin: Origin) -> Result<Node> {
        let inside = || self.problem(origin, "this alias is inside the value that it refers to");
        let &Anchor { weight, height, .. } = self.anchors.get(&id).ok_or_else(inside)?;
        if self.open.len() + height > MAX_DEPTH {
            return Err(self.problem(origin, &past_depth()));
        }
        self.weigh(weight, origin)?;
        Ok(self.anchors[&id].node.clone())
    }

    fn within(
        &mut self,
        style: StructureStyle,
        span: Span,
        read: fn(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        if self.open.len() == MAX_DEPTH {
            return Err(self.problem(self.origin(span.start), &past_depth()));
        }
        self.open.push((style == StructureStyle::Flow).then(|| offset(span.start)));
        let value = read(self)?;
        self.open.pop();
        Ok(value)
    }

    fn list(&mut self) -> Result<Value> {
        let mut items = vec![];
        loop {
            match self.next()? {
                (Event::SequenceEnd { .. }, _) => return Ok(Value::List(items)),
                (event, span) => items.push(self.node(event, span, None)?),
            }
        }
    }

    fn map(&mut self) -> Result<Value> {
        let (mut entries, mut merged, mut keys) = (Vec::<(Node, Node)>::new(), vec![], Keys::default());
        let mut previous = None;
        loop {
            let (event, key_span) = self.next()?;
            if matches!(event, Event::MappingEnd { .. }) {
                break;
            }
            let key = self.key(event, key_span)?;
            let (event, span) = self.next()?;
            let is_omitted = is_omitted(&event);
            let value = self.node(event, span, Some(key_span.start))?;
            let entry =
                traps::WrittenEntry { key: &key, key_span, value: &value, span, is_omitted, previous };
            previous = Some(value.origin.offset as usize);
            if let Some(problem) = entry.trap(self.file) {
                self.explained.extend((!problem.is_warning).then_some(key.origin));
                self.problems.push(problem.tolerable());
            }
            match (key.text(), keys.find(&entries, key.text())) {
                ("<<", _) => merged.extend(self.shared(value)),
                (_, Some(_)) if self.explained.contains(&key.origin) => {}
                (name, Some(first)) => self.problems.push(
                    self.problem(key.origin, &format!("duplicate key `{name}`"))
                        .related(self.place(entries[first].0.origin), "first written here"),
                ),
                (_, None) => entries.push((key, value)),
            }
        }
        for (key, value) in merged {
            if keys.find(&entries, key.text()).is_none() {
                entries.push((key, value));
            }
        }
        Ok(Value::Map(entries))
    }

    fn key(&mut self, event: Event, span: Span) -> Result<Node> {
        let word = event.scalar().filter(|_| !is_omitted(&event)).map(|_| span);
        let key = self.node(event, span, None)?;
        match (&key.value, word.and_then(|span| span.slice(&self.file.text))) {
            (Value::Text(..), _) => Ok(key),
            // As a key, `~` is a character like any other.
            (Value::Null, Some(word)) => Ok(key.with(Value::text(word))),
            _ => Err(self
                .problem(key.origin, &format!("expected a name, found {}", key.describe()))
                .help("put a key that is punctuation in quotes, as in \":\"")),
        }
    }

    /// The entries that `<<` brings in.
    fn shared(&mut self, node: Node) -> Vec<(Node, Node)> {
        let maps = if let Value::List(maps) = node.value { maps } else { vec![node] };
        let mut entries = vec![];
        for map in maps {
            let Value::Map(more) = map.value else {
                let problem = self.problem(map.origin, "`<<` takes a map, or a list of maps");
                self.problems
                    .push(problem.help("name an anchor with a star, as in `<<: *small`").tolerable());
                continue;
            };
            entries.extend(more);
        }
        entries
    }

    fn weigh(&mut self, weight: usize, origin: Origin) -> Result<()> {
        self.weight += weight;
        match self.allowance {
            enough if self.weight <= enough => Ok(()),
            MAX_WEIGHT => {
                Err(self.problem(origin, &format!("this file expands past the limit of {MAX_WEIGHT} values")))
            }
            _ => Err(self.problem(origin, &too_many_values())),
        }
    }

    fn origin(&self, marker: Marker) -> Origin {
        Origin { offset: offset(marker) as u32, ..self.start }
    }

    fn place(&self, origin: Origin) -> Place {
        Place::offset(self.file, origin.offset as usize)
    }

    fn problem(&self, origin: Origin, message: &str) -> Diagnostic {
        Diagnostic::new(message).at(self.place(origin))
    }
}

fn scalar(text: Cow<str>, style: ScalarStyle, tag: Option<&Tag>, span: Span) -> Value {
    let style = match style {
        ScalarStyle::Literal { .. } => Quoting::Literal,
        ScalarStyle::Plain { implicit: true, .. } => return Value::Null,
        ScalarStyle::Folded { .. } if span.end.line() <= span.start.line() + 1 => Quoting::Quoted,
        _ if span.end.line() > span.start.line() => Quoting::Folded,
        _ if tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str")) => Quoting::Quoted,
        ScalarStyle::Plain { .. } => Quoting::Plain,
        // Any other tag, such as `!!int`, says that the quotes do not make it text.
        _ if tag.is_some() => Quoting::Plain,
        _ => Quoting::Quoted,
    };
    match (&*text, style) {
        ("~" | "null" | "Null" | "NULL", Quoting::Plain) => Value::Null,
        (text, _) => Value::Text(text.into(), style),
    }
}

fn is_omitted(event: &Event) -> bool {
    matches!(event, Event::Scalar { style: ScalarStyle::Plain { implicit: true, .. }, .. })
}

/// The parser knows byte offsets whenever it reads a string.
fn offset(marker: Marker) -> usize {
    marker.byte_offset().unwrap_or(0)
}

pub(super) fn past_depth() -> String {
    format!("this is nested past the limit of {MAX_DEPTH} levels")
}
