//! The record of what a brain weighed.

use serde_json::{Value, json};

use super::{Action, OptionName, Shown};
use crate::defs::{Fact, Id, Name, Text};
use crate::diagnostic::Place;
use crate::grid::Pos;

/// Whose decisions are recorded. Tracing never changes a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracing {
    #[default]
    Off,
    All,
    /// One actor's, with what it saw and remembered.
    Only(Id),
    /// Everyone's, and one actor's as with `Only`.
    AllAnd(Id),
}

impl Tracing {
    pub(super) fn is_detailed(self, actor: Id) -> bool {
        matches!(self, Tracing::Only(id) | Tracing::AllAnd(id) if id == actor)
    }

    pub(super) fn includes(self, actor: Id) -> bool {
        matches!(self, Tracing::All | Tracing::AllAnd(_)) || self.is_detailed(actor)
    }
}

#[derive(Clone, Debug)]
pub struct Decision {
    pub turn: u32,
    pub actor: Id,
    pub kind: Name,
    /// Where it stood before acting.
    pub pos: Pos,
    /// Nothing if a human decided.
    pub brain: Option<Name>,
    /// The names of the options chosen, from the root down.
    pub chose: Vec<OptionName>,
    pub action: Action,
    /// What was done in the end, since a bump may do another action instead.
    pub did: Name,
    /// Each option that was weighed, followed by those weighed beneath it.
    pub options: Vec<Weighed>,
    /// What it showed outside any option.
    pub shown: Shown,
    pub notes: Vec<Text>,
    /// What it saw as it decided. Only [`Tracing::Only`] records this and `memories`.
    pub saw: Vec<(Id, Text, Pos)>,
    /// What it remembered once it had decided.
    pub memories: Vec<Recollection>,
    /// The path behind its last step, if it planned one.
    pub path: Vec<Pos>,
    /// Why it waited, if it did.
    pub reason: Option<Text>,
    pub refusal: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct Recollection {
    pub is_shared: bool,
    pub bucket: Text,
    pub fact: Fact,
    pub ttl: f64,
}

#[derive(Clone, Debug)]
pub struct Weighed {
    pub name: OptionName,
    /// How many options lie above it.
    pub depth: u16,
    pub target: Fact,
    /// A utility's score, with any stickiness. The inner nothing is a score of nil or false.
    pub score: Option<Option<f64>>,
    /// Whether its condition held. An option without one always holds.
    pub when: bool,
    pub verdict: Verdict,
    /// What a routine's step or a traced part gave, if that was no action.
    pub result: Fact,
    pub shown: Shown,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Chosen,
    /// It gave an action, but the function that had called its node returned another.
    Overruled,
    /// It was on offer, but another won.
    Passed,
    /// Its `run` gave nil.
    CouldNotAct,
    /// Its `when` did not hold, or its score was nil.
    NotOnOffer,
    NoTargets,
    OutOfTries,
    /// Its `every` holds it back.
    Resting,
    /// It has succeeded in this decision, without acting.
    Succeeded,
    /// Its `timeout` has run out.
    TimedOut,
    /// A step whose `done` holds, a step that finished in an earlier decision, or a goal that has been reached.
    Done,
    /// A transition that was followed.
    Followed,
    Failed,
}

impl Verdict {
    pub fn describe(self) -> &'static str {
        match self {
            Verdict::Chosen => "chosen",
            Verdict::Overruled => "overruled",
            Verdict::Passed => "passed over",
            Verdict::CouldNotAct => "could not act",
            Verdict::NotOnOffer => "not on offer",
            Verdict::NoTargets => "no targets",
            Verdict::OutOfTries => "out of tries",
            Verdict::Resting => "resting",
            Verdict::Succeeded => "succeeded",
            Verdict::TimedOut => "timed out",
            Verdict::Done => "done",
            Verdict::Followed => "followed",
            Verdict::Failed => "error",
        }
    }
}

impl Decision {
    /// What it chose, as a path of options, or else the action's name.
    pub fn choice(&self) -> String {
        if self.chose.is_empty() { self.action.name.bare().into() } else { OptionName::path(&self.chose) }
    }

    /// Whether it chose an option of this name, or a path of them such as `hunt/bite`.
    pub fn has_chosen(&self, path: &str) -> bool {
        !self.chose.is_empty() && format!("/{}/", self.choice()).contains(&format!("/{path}/"))
    }

    pub fn has_erred(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.starts_with("error: "))
    }

    /// Its line of the trace, with what it saw, remembered and planned.
    pub fn to_json_in_full(&self) -> Value {
        let mut line = self.to_json();
        let memory = |it: &Recollection| json!({ "bucket": it.bucket, "fact": it.fact.to_json(), "ttl": Fact::number(it.ttl).to_json(), "shared": it.is_shared });
        line["saw"] =
            self.saw.iter().map(|(id, name, at)| json!({ "id": id, "name": name, "pos": at })).collect();
        line["memories"] = self.memories.iter().map(memory).collect();
        line["path"] = json!(self.path);
        line
    }

    pub fn to_json(&self) -> Value {
        let mut line = json!({
            "turn": self.turn,
            "actor": self.actor,
            "kind": self.kind,
            "pos": self.pos,
            "brain": self.brain,
            "chose": self.chose,
            "action": self.action.name.bare(),
            "args": self.action.args.iter().map(Fact::to_json).collect::<Value>(),
            "options": self.options.iter().map(Weighed::to_json).collect::<Value>(),
            "notes": self.notes,
        });
        self.shown.add_to(&mut line);
        if self.did != self.action.name {
            line["instead"] = json!(self.did.bare());
        }
        for (key, text) in [("reason", &self.reason), ("refusal", &self.refusal)] {
            text.iter().for_each(|text| line[key] = json!(text));
        }
        line
    }
}

impl Weighed {
    /// Until it is judged, it counts as the option at which a script failed.
    pub fn new(name: OptionName, place: Place) -> Weighed {
        Weighed {
            name,
            depth: 0,
            target: Fact::Nil,
            score: None,
            when: false,
            verdict: Verdict::Failed,
            result: Fact::Nil,
            shown: Shown::default(),
            place,
        }
    }

    fn to_json(&self) -> Value {
        let mut option = json!({ "name": self.name, "depth": self.depth });
        if !self.target.is_nil() {
            option["target"] = self.target.to_json();
        }
        match self.score {
            Some(score) => option["score"] = json!(score),
            None => option["when"] = json!(self.when),
        }
        option["verdict"] = json!(self.verdict.describe());
        if !self.result.is_nil() {
            option["result"] = self.result.to_json();
        }
        self.shown.add_to(&mut option);
        option["pack"] = json!(self.place.file.pack);
        option["file"] = json!(self.place.file.path);
        option["line"] = json!(self.place.line);
        option
    }
}
