//! Whether what a scenario expects is so.

use crate::defs::{Claim, Comparison, Expectation, Fact, Id, Subject, Timing};
use crate::diagnostic::Diagnostic;
use crate::sim::{Decision, Filter, Simulation, World};

/// The end of a turn, with what was decided and said in it.
pub struct Moment<'a> {
    game: &'a Simulation,
    pub turn: u32,
    decisions: &'a [Decision],
    messages: Vec<String>,
    /// What the screen shows, by line, if that is in question.
    pub screen: Vec<String>,
}

impl<'a> Moment<'a> {
    /// `said` is how many messages came before this turn.
    pub fn new(game: &'a Simulation, decisions: &'a [Decision], said: u64) -> Moment<'a> {
        let journal = game.journal.borrow();
        let new = journal.messages.iter().rev().take(journal.message_count.saturating_sub(said) as usize);
        Moment {
            game,
            turn: game.world().state.turn,
            decisions,
            messages: new.map(|it| it.text.to_string()).collect(),
            screen: vec![],
        }
    }

    pub fn holds(&self, expectation: &Expectation) -> Result<bool, Diagnostic> {
        let is_personal = |claim: &&Claim| {
            !matches!(
                claim,
                Claim::Message(_)
                    | Claim::Screen(_)
                    | Claim::Asks(_)
                    | Claim::Outcome(_)
                    | Claim::Tile(..)
                    | Claim::Metric(..)
                    | Claim::Lua(_)
            )
        };
        if matches!(expectation.subject, Subject::Anyone)
            && !expectation.claims.iter().any(|claim| is_personal(&claim))
        {
            return self.all_hold(expectation, None);
        }
        let mut count = 0;
        for id in self.subjects(expectation) {
            count += u32::from(self.all_hold(expectation, Some(id))?);
        }
        let wanted = expectation
            .claims
            .iter()
            .find_map(|claim| if let Claim::Count(wanted) = claim { Some(wanted) } else { None });
        Ok(wanted.map_or(count > 0, |wanted| wanted.accepts(&Fact::number(count.into()))))
    }

    /// Who is most to blame for a miss, and what was found of it.
    pub fn suspect(&self, expectation: &Expectation) -> (Option<Id>, String) {
        let subjects = self.subjects(expectation);
        let meets = |id: &Id| self.all_hold(expectation, Some(*id)).unwrap_or(false);
        let suspect = subjects.iter().copied().find(meets).or(subjects.first().copied());
        let world = self.game.world();
        let thing = suspect.and_then(|id| world.here(id));
        let finding = |claim: &Claim| match claim {
            Claim::Stat(stat, _) => Some(format!("its {stat} is {}", world.stat(thing?, *stat))),
            Claim::Count(_) => Some(format!(
                "the count is {}",
                subjects.iter().filter(|id| world.here(**id).is_some()).count()
            )),
            Claim::Outcome(_) => {
                Some(format!("the outcome is {}", world.state.outcome.as_deref().unwrap_or("not known yet")))
            }
            Claim::Tile(at, _) => Some(format!("the tile at {at} is {}", world.tile(*at)?.name)),
            Claim::Metric(name, _) => Some(format!("{name} is {}", metric(&world, name))),
            _ => None,
        };
        let whereabouts = match (thing, expectation.subject) {
            (_, Subject::Anyone) => None,
            (Some(thing), _) => Some(format!("{} is at {}", world.label(thing.id), world.pos(thing))),
            (None, _) => Some("there is no such actor".into()),
        };
        let findings = whereabouts.into_iter().chain(expectation.claims.iter().filter_map(finding));
        (suspect, findings.map(|finding| format!(", {finding}")).collect::<String>() + ":")
    }

    /// Those on the level, and where a decision is in question, also those that made one and have gone.
    fn subjects(&self, expectation: &Expectation) -> Vec<Id> {
        let world = self.game.world();
        let mut ids = members(&world, expectation.subject);
        if expectation.claims.iter().any(|claim| matches!(claim, Claim::Chose(_) | Claim::Did(_))) {
            let is_meant = |decision: &&Decision| match expectation.subject {
                Subject::Anyone => true,
                Subject::Id(id) => decision.actor == id,
                Subject::Player => Some(decision.actor) == world.state.player,
                Subject::Tag(tag) => world.defs.kinds[decision.kind].is(tag),
            };
            ids.extend(self.decisions.iter().filter(is_meant).map(|decision| decision.actor));
            ids.sort_unstable();
            ids.dedup();
        }
        ids
    }

    fn all_hold(&self, expectation: &Expectation, id: Option<Id>) -> Result<bool, Diagnostic> {
        expectation.claims.iter().try_fold(true, |all, claim| match claim {
            Claim::Lua(lua) if all => {
                let answer = self.game.evaluate(lua, id)?.map_err(|problem| problem.within("`lua`"))?;
                answer.truth.map_err(|problem| problem.prefix("this `lua` "))
            }
            Claim::Screen(text) if all && self.has_shown(text, expectation.timing) => Ok(true),
            _ => Ok(all && self.is_so(claim, id).unwrap_or(false)),
        })
    }

    /// Whether a question that was answered in the turn had some text. That is no part of the screen that the turn leaves.
    fn has_shown(&self, text: &str, timing: Timing) -> bool {
        let journal = self.game.journal.borrow();
        let mut texts = journal.answered_in(self.turn).iter().flat_map(|question| question.texts());
        !matches!(timing, Timing::AtEnd | Timing::Always)
            && texts.any(|words| words.to_string().contains(text))
    }

    fn is_so(&self, claim: &Claim, id: Option<Id>) -> Option<bool> {
        let world = self.game.world();
        let thing = id.and_then(|id| world.here(id));
        let at = thing.map(|thing| world.pos(thing));
        let mut decisions = self.decisions.iter().filter(|decision| Some(decision.actor) == id);
        Some(match claim {
            Claim::At(cell) => at? == *cell,
            Claim::On(tag) => world.tile_is(at?, *tag),
            Claim::Distance(others, wanted) => {
                let others = members(&world, *others).into_iter().filter(|&other| Some(other) != id);
                let distances = others.filter_map(|other| Some(world.pos(world.here(other)?).distance(at?)));
                wanted.accepts(&Fact::number(distances.fold(f64::INFINITY, f64::min)))
            }
            Claim::Chose(path) => decisions.any(|it| it.has_chosen(path)),
            Claim::Did(action) => {
                decisions.any(|decision| decision.did == *action && decision.refusal.is_none())
            }
            Claim::Remembers(bucket, fact) => {
                let (is_shared, bucket) =
                    bucket.strip_prefix("shared.").map_or((false, &**bucket), |bucket| (true, bucket));
                let wanted = fact.clone().map(|value| Comparison { sign: "", value });
                world
                    .memory(id?, is_shared)?
                    .recall(bucket)
                    .any(|found| wanted.as_ref().is_none_or(|wanted| wanted.accepts(found)))
            }
            Claim::Carries(tag) => {
                thing?.items.iter().filter_map(|&item| world.here(item)).any(|item| world.kind(item).is(*tag))
            }
            Claim::Stat(stat, wanted) => wanted.accepts(&world.stat(thing?, *stat)),
            Claim::Message(text) => self.messages.iter().any(|message| message.contains(text)),
            Claim::Screen(text) => self.screen.iter().any(|line| line.contains(text)),
            Claim::Asks(text) => {
                let journal = self.game.journal.borrow();
                let mut asked = world.state.questions.iter().chain(journal.answered_in(self.turn));
                asked
                    .any(|it| *it.event == **text || it.texts().any(|words| words.to_string().contains(text)))
            }
            Claim::Outcome(outcome) => **world.state.outcome.as_ref()? == **outcome,
            Claim::Tile(cell, tag) => world.tile_is(*cell, *tag),
            Claim::Metric(name, wanted) => wanted.accepts(&metric(&world, name)),
            Claim::Count(_) | Claim::Lua(_) => true,
        })
    }
}

fn metric(world: &World, name: &str) -> Fact {
    world.state.metrics.get(name).map_or(Fact::Nil, |&value| Fact::number(value))
}

pub fn members(world: &World, subject: Subject) -> Vec<Id> {
    let all = |filter| world.all(filter, None).map(|thing| thing.id).collect();
    match subject {
        Subject::Anyone => all(Filter::Any),
        Subject::Tag(tag) => all(Filter::Tag(tag)),
        Subject::Id(id) => Vec::from_iter(world.here(id).map(|thing| thing.id)),
        Subject::Player => Vec::from_iter(world.player().map(|thing| thing.id)),
    }
}

/// An expectation's claims in words.
pub fn describe(expectation: &Expectation) -> String {
    let who = |subject| match subject {
        Subject::Anyone => "someone".into(),
        Subject::Id(id) => format!("actor {id}"),
        Subject::Player => "the player".into(),
        Subject::Tag(tag) => format!("some {tag}"),
    };
    let subject: String = who(expectation.subject);
    let claim = |claim: &Claim| match claim {
        Claim::At(cell) => format!("{subject} is at {cell}"),
        Claim::On(tag) => format!("{subject} is on {tag}"),
        Claim::Distance(other, far) => format!("{subject} is at a distance of {far} from {}", who(*other)),
        Claim::Chose(path) => format!("{subject} chooses `{path}`"),
        Claim::Did(action) => format!("{subject} does `{}`", action.bare()),
        Claim::Remembers(bucket, None) => format!("{subject} remembers something under `{bucket}`"),
        Claim::Remembers(bucket, Some(fact)) => format!("{subject} remembers {fact} under `{bucket}`"),
        Claim::Carries(tag) => format!("{subject} carries some {tag}"),
        Claim::Stat(stat, value) => format!("{subject} has {stat} {value}"),
        Claim::Count(count) => format!("the count of {} is {count}", subject.trim_start_matches("some ")),
        Claim::Message(text) => format!("\"{text}\" is said"),
        Claim::Screen(text) => format!("the screen shows \"{text}\""),
        Claim::Asks(text) => format!("the player is asked \"{text}\""),
        Claim::Outcome(outcome) => format!("the outcome is {outcome}"),
        Claim::Tile(cell, tag) => format!("the tile at {cell} is {tag}"),
        Claim::Metric(name, value) => format!("{name} is {value}"),
        Claim::Lua(lua) => format!("`{}`", lua.trim()),
    };
    let claims: Vec<String> = expectation.claims.iter().map(claim).collect();
    if claims.is_empty() { format!("{subject} exists") } else { claims.join(", and ") }
}
