//! One reason to pause: `OPTION by ACTOR if CONDITION`, where any of the three may be left out.

use std::cell::Cell;

use super::actor_query::ActorQuery;
use crate::defs::Id;
use crate::diagnostic::Diagnostic;
use crate::script::{ConsoleVariables, KnownOptions};
use crate::session::Session;
use crate::sim::{Decision, Simulation};

/// In place of an option, it stands for any failing script.
const ON_ERRORS: &str = "error";

#[derive(Clone)]
pub struct Breakpoint {
    /// As it was typed.
    pub text: String,
    /// Why its option may be misspelt, where scripts make up names as they run.
    doubt: Option<Diagnostic>,
    /// A name or a path of options.
    option: Option<String>,
    actor: Option<ActorQuery>,
    /// Lua that stands alone.
    condition: Option<String>,
    /// Who `me` is when no decision says.
    me: Option<Id>,
    /// Whether a condition that stands by itself was false at the last pause.
    is_armed: Cell<bool>,
}

/// Why play is to pause.
pub struct BreakHit {
    pub decision: Option<Decision>,
    pub news: String,
}

impl Breakpoint {
    /// The condition sees the console's variables as they are now.
    pub fn parse(
        session: &Session,
        text: &str,
        me: Option<Id>,
        variables: &ConsoleVariables,
    ) -> Result<Breakpoint, Diagnostic> {
        let mut known = KnownOptions::default();
        known.names.insert(ON_ERRORS.into());
        for packs in [session.latest(), session.loaded()] {
            packs.with_hosts(|host| known.add_all(host));
        }
        let (option, actor, condition) =
            split(text, |path| path.split('/').all(|name| known.names.contains(name)));
        // An option that no brain has would never be hit.
        let doubt = match option.and_then(|path| known.check(path).err()) {
            Some(problem) if !problem.is_warning => return Err(problem),
            doubt => doubt,
        };
        let actor = actor.map(|word| match (word, me) {
            ("", _) => Err(Diagnostic::new("`by` needs an actor").help("give an id, a kind, a tag or `me`")),
            ("me", Some(me)) => Ok(ActorQuery::One(me)),
            ("me", None) => {
                Err(Diagnostic::new("`me` does not mean any creature now").help("inspect a creature first"))
            }
            _ => ActorQuery::parse(&session.game.world(), word),
        });
        let condition = condition.map(|lua| match lua {
            "" => {
                Err(Diagnostic::new("`if` needs a condition").help("write one in Lua, such as `me.hp < 3`"))
            }
            _ => variables.expression(lua).map_err(|problem| problem.within("the condition")),
        });
        let breakpoint = Breakpoint {
            text: text.into(),
            doubt,
            option: option.map(String::from),
            actor: actor.transpose()?,
            condition: condition.transpose()?,
            me,
            is_armed: Cell::new(false),
        };
        if !breakpoint.watches_decisions() {
            breakpoint
                .is_armed
                .set(!breakpoint.holds(&session.game, me).map_err(|it| it.within("the condition"))?);
        }
        Ok(breakpoint)
    }

    pub fn describe(&self) -> String {
        self.doubt.as_ref().map_or_else(|| self.text.clone(), |doubt| format!("{} [{doubt}]", self.text))
    }

    pub fn watches_decisions(&self) -> bool {
        self.option.is_some() || self.actor.is_some()
    }

    /// Tests a decision that has just been made, in the world as the brain saw it.
    pub fn at_decision(&self, game: &Simulation, decision: &Decision) -> Option<BreakHit> {
        let is_by = |query: &ActorQuery| {
            let world = game.world();
            world.thing(decision.actor).is_some_and(|actor| query.matches(&world, actor))
        };
        let is_chosen = |path: &str| decision.has_chosen(path) || path == ON_ERRORS && decision.has_erred();
        if !(self.watches_decisions()
            && self.option.as_deref().is_none_or(is_chosen)
            && self.actor.iter().all(is_by))
        {
            return None;
        }
        let Decision { turn, kind, actor, .. } = decision;
        let what = format!("turn {turn}, {} {actor}: {}", kind.bare(), decision.choice());
        self.hit(self.holds(game, Some(*actor)), Some(decision), &what)
    }

    /// Tests a pause, before which some script may have failed.
    pub fn at_pause(&self, game: &Simulation, has_failed: bool) -> Option<BreakHit> {
        if self.watches_decisions() {
            let is_due = has_failed && self.option.as_deref() == Some(ON_ERRORS) && self.actor.is_none();
            return is_due.then(|| self.hit(self.holds(game, self.me), None, "a script failed."))?;
        }
        let holds = self.holds(game, self.me);
        let was_armed = self.is_armed.replace(matches!(holds, Ok(false)));
        let what = format!("turn {}, {}", game.world().state.turn, self.text);
        self.hit(holds, None, &what).filter(|_| was_armed)
    }

    /// It runs on a copy of the game, so it cannot change anything.
    fn holds(&self, game: &Simulation, me: Option<Id>) -> Result<bool, Diagnostic> {
        self.condition.as_ref().map_or(Ok(true), |lua| game.fork().evaluate(lua, me)??.truth)
    }

    fn hit(
        &self,
        holds: Result<bool, Diagnostic>,
        decision: Option<&Decision>,
        what: &str,
    ) -> Option<BreakHit> {
        let news = match holds {
            Ok(false) => return None,
            Ok(true) => format!("Break: {what}"),
            Err(problem) => format!("Break: the condition of `{}` failed: {problem}", self.text),
        };
        Some(BreakHit { decision: decision.cloned(), news })
    }
}

/// The option, the actor and the condition. An option's name may itself have the word `by` or `if` in it.
fn split(text: &str, is_option: impl Fn(&str) -> bool) -> (Option<&str>, Option<&str>, Option<&str>) {
    let mut ends =
        Vec::from_iter(["by", "if"].into_iter().flat_map(|word| places(text, word)).chain([text.len()]));
    ends.sort_unstable();
    let end = *ends.iter().rfind(|&&end| is_option(text[..end].trim())).unwrap_or(&ends[0]);
    let (option, rest) = text.split_at(end);
    let (actor, condition) = rest.split_at(places(rest, "if").next().unwrap_or(rest.len()));
    (
        Some(option.trim()).filter(|option| !option.is_empty()),
        actor.strip_prefix("by").map(str::trim),
        condition.strip_prefix("if").map(str::trim),
    )
}

/// Where a word stands by itself.
fn places<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> {
    let stands_alone = move |&at: &usize| {
        let after = &text[at + word.len()..];
        (at == 0 || text[..at].ends_with(' ')) && (after.is_empty() || after.starts_with([' ', '(']))
    };
    text.match_indices(word).map(|(at, _)| at).filter(stands_alone)
}
