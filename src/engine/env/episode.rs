//! Resets and steps.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::agent::Agent;
use super::observation::{Observations, Observer};
use super::options::EnvOptions;
use super::spaces::Spaces;
use super::spec::EnvSpec;
use super::table::{ActionTable, Asked};
use crate::defs::{Id, Text};
use crate::diagnostic::Diagnostic;
use crate::engine::actions::GameAction;
use crate::engine::error::{Error, unless_any};
use crate::engine::game::Game;
use crate::engine::offers::Outlook;
use crate::engine::repertoire::ActionForm;
use crate::engine::senses::line;
use crate::session::Input;
use crate::sim::{Action, Control, Pause, Thing, Tone, World};

/// The seed of the game from which the spaces are read.
const SAMPLE_SEED: u64 = 1;
/// An episode is truncated when so many turns pass in one step, because no agent's go comes.
const MAX_IDLE_TURNS: u32 = 10_000;
/// After so many actions in one episode, its history is forgotten.
const MAX_KEPT_ACTIONS: usize = 2_000_000;

/// A game in which some actors are agents. Each step takes a number for every agent that is not done.
///
/// The game plays on until an agent must decide whose number has been used, so an agent acts at most once in a step. An
/// action that the rules refuse costs as much as a wait, as it does for a brain.
pub struct Env {
    spec: Rc<EnvSpec>,
    game: Game,
    episode: Episode,
    /// The mistakes that are only warnings, as they print. Each is given once.
    excused: FxHashSet<String>,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone, Default)]
struct Episode {
    /// By rising id.
    agents: Vec<Agent>,
    /// How many agents there have been, by the name of their kind.
    counts: FxHashMap<&'static str, usize>,
    /// Things with lower ids have been looked at.
    next_id: Id,
    steps: u64,
    actions: usize,
    /// The weighted sum of the rewarded metrics after the last step.
    worth: f64,
    /// How many messages there had been before the last step.
    said: u64,
}

impl Episode {
    fn has_survivors(&self, world: &World) -> bool {
        self.agents.iter().any(|agent| world.thing(agent.id).is_some_and(Thing::exists))
    }
}

impl Env {
    /// An environment with a game's packs and params. It needs a [reset](Env::reset) before its first step.
    pub fn new(game: Game, options: &EnvOptions) -> Result<Env, Error> {
        let game = if (game.seed(), game.turn()) == (SAMPLE_SEED, 0) {
            game
        } else {
            game.restart(SAMPLE_SEED, &[])?
        };
        let spec = EnvSpec::new(&game.world(), options)?.into();
        Ok(Env { spec, game, episode: Episode::default(), excused: Default::default(), warnings: vec![] })
    }

    /// An environment of its own that goes on from this moment.
    pub fn fork(&self) -> Env {
        let (spec, episode) = (self.spec.clone(), Episode { said: 0, ..self.episode.clone() });
        Env { spec, game: self.game.fork(), episode, excused: self.excused.clone(), warnings: vec![] }
    }

    /// The shapes of its actions and observations.
    pub fn spaces(&self) -> &Spaces {
        &self.spec.spaces
    }

    /// The episode's game, to read, question or record.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same, to change between steps. Playing or rewinding it leaves the agents out of step.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// The agents that are alive, and those whose episode ended in the last step, by rising id.
    pub fn agents(&self) -> &[Agent] {
        &self.episode.agents
    }

    /// Whether every agent is done, so that it needs a reset.
    pub fn is_finished(&self) -> bool {
        self.agents().iter().all(Agent::is_done)
    }

    /// The warnings since this was last called. None is given twice.
    pub fn take_warnings(&mut self) -> Vec<Error> {
        self.warnings.drain(..).map(Error::from).collect()
    }

    /// Starts an episode, and plays on until an agent must decide.
    pub fn reset(&mut self, seed: u64) -> Result<(), Error> {
        self.episode = Episode::default();
        self.game = self.game.restart(seed, &[])?;
        let is_idle = self.play_on(BTreeMap::new())?;
        self.settle(false);
        let mistakes = self.check();
        if is_idle || self.is_finished() {
            self.episode.agents.clear();
            mistakes?;
            let (game, turn) = (self.game.id(), self.game.turn());
            let problem =
                format!("with seed {seed}, `{game}` reached turn {turn} and no agent had to decide");
            return Err(Diagnostic::new(problem)
                .help("choose agents that are on the level and have some speed")
                .into());
        }
        mistakes
    }

    /// Takes an action's number for each agent that is not done, in their order. One that the mask rules out is taken as 0.
    ///
    /// If it fails for a script's mistake, the step has been played all the same.
    pub fn step(&mut self, actions: &[usize]) -> Result<(), Error> {
        self.check_actions(actions)?;
        self.episode.agents.retain(|agent| !agent.is_done());
        let mut queue = BTreeMap::new();
        for (place, &number) in actions.iter().enumerate() {
            let meant = self.with_observer(place, |Observer { spec, outlook, asked }| match outlook {
                Some(outlook) => spec.table.resolve(outlook, *asked, number),
                None => ActionTable::default_meaning(None),
            });
            let agent = &mut self.episode.agents[place];
            let (whole, begun) = if meant.as_ref().is_some_and(|it| it.picks.is_empty()) {
                (meant, None)
            } else {
                (None, meant)
            };
            (agent.has_acted, agent.refusal, agent.pending) = (whole.is_none(), None, begun);
            queue.extend(whole.map(|form| (agent.id, form)));
        }
        self.episode.said = self.game.session.game.journal.borrow().message_count;
        self.episode.steps += 1;
        self.episode.actions += actions.len();
        if self.episode.actions > MAX_KEPT_ACTIONS {
            self.game.session.history.keep_little();
        }
        let is_idle = self.play_on(queue)?;
        self.settle(is_idle || self.episode.steps >= self.spec.options.max_steps);
        self.check()
    }

    fn check_actions(&self, actions: &[usize]) -> Result<(), Error> {
        match self.agents().iter().filter(|agent| !agent.is_done()).count() {
            0 => Err(no_episode()),
            live if live != actions.len() => {
                Err(Error::new(format!("{live} agents were given {} actions", actions.len())))
            }
            _ => actions.iter().try_for_each(|&number| self.spaces().check_action(number)),
        }
    }

    /// Adds what the agent at this place among the [agents](Env::agents) senses.
    pub fn observe(&self, place: usize, out: &mut Observations) {
        self.with_observer(place, |observer| observer.observe(out, || self.news(&self.agents()[place])));
    }

    /// That agent's legal actions by number, each with what it means now. One that needs more picks has only its first.
    pub fn choices(&self, place: usize) -> Vec<(usize, String)> {
        self.with_observer(place, |&Observer { spec, ref outlook, asked }| {
            let mut meanings = BTreeMap::from([(0, ActionTable::default_meaning(asked))]);
            if let Some(outlook) = outlook {
                spec.table.each_legal(outlook, asked, None, |number, form, value| {
                    meanings.insert(number, ActionTable::meaning(asked, form, value));
                });
            }
            let question = if let Some(Asked::Question(question)) = asked { Some(question) } else { None };
            let label =
                |form: ActionForm| GameAction::new(&self.game.world(), form.action, question).to_string();
            meanings
                .into_iter()
                .map(|(number, it)| (number, it.map_or_else(|| "cancel".into(), label)))
                .collect()
        })
    }

    /// That agent's mask alone.
    pub fn mask(&self, place: usize) -> Vec<i8> {
        let mut mask = vec![0; self.spaces().actions.len()];
        self.with_observer(place, |observer| observer.mask(&mut mask));
        mask
    }

    fn with_observer<T>(&self, place: usize, read: impl FnOnce(&Observer) -> T) -> T {
        let (agent, world, spec) = (&self.agents()[place], self.game.world(), &*self.spec);
        let question = self.game.session.game.question().filter(|_| world.state.player == Some(agent.id));
        let asked = question.as_deref().map(Asked::Question).or(agent.pending.as_ref().map(Asked::Argument));
        let outlook = world.here(agent.id).map(|me| Outlook::new(&world, me, spec.horizon));
        read(&Observer { spec, outlook, asked })
    }

    /// Only the player reads the log.
    fn news(&self, agent: &Agent) -> String {
        let (journal, mut text) = (self.game.session.game.journal.borrow(), String::new());
        let count = journal.message_count.saturating_sub(self.episode.said) as usize;
        let fresh = journal.messages.iter().skip(journal.messages.len().saturating_sub(count));
        for message in fresh.filter(|it| it.tone == Tone::Said && self.game.player() == Some(agent.id)) {
            line(&mut text, format!("Message: {}", message.text));
        }
        agent.refusal.iter().for_each(|why| line(&mut text, format!("Refused: {why}")));
        text
    }

    /// Plays until an agent must decide that has nothing in the queue. Says whether it gave up waiting for one.
    fn play_on(&mut self, mut queue: BTreeMap<Id, ActionForm>) -> Result<bool, Error> {
        let first_turn = self.game.turn();
        loop {
            self.enrol()?;
            let (pause, world) = (self.game.session.game.pause(), self.game.world());
            let is_for_nobody = world.state.outcome.is_some() || world.player().is_none();
            let is_deserted = self.episode.steps > 0 && !self.episode.has_survivors(&world);
            let (turn, player) = (world.state.turn, world.state.player);
            drop(world);
            match pause {
                Pause::Over => return Ok(false),
                Pause::ForAnswer if is_for_nobody => self.game.session.play(Input::Advance)?,
                Pause::BetweenTurns if is_deserted => return Ok(false),
                Pause::BetweenTurns if turn.saturating_sub(first_turn) >= MAX_IDLE_TURNS => return Ok(true),
                Pause::BetweenTurns => _ = self.game.session.advance()?,
                Pause::ForInput | Pause::ForAnswer => {
                    // An action that was chosen before the question came is no answer to it.
                    let is_asked = |id| pause == Pause::ForAnswer && player == Some(id);
                    let is_ready = |&id: &Id| {
                        queue.get(&id).is_some_and(|form| form.action.as_answer().is_some() == is_asked(id))
                    };
                    let awaited = self.game.awaited();
                    if !awaited.iter().all(is_ready) {
                        return Ok(false);
                    }
                    self.give(awaited.iter().filter_map(|id| queue.remove_entry(id)).collect())?;
                }
            }
        }
    }

    fn give(&mut self, forms: Vec<(Id, ActionForm)>) -> Result<(), Error> {
        let tally = |game: &Game| {
            let journal = game.session.game.journal.borrow();
            (journal.decisions, journal.error_count)
        };
        let (decisions, errors) = tally(&self.game);
        self.game.give(forms.iter().map(|(id, form)| (*id, form.action.clone())).collect())?;
        let (made, has_erred) = (tally(&self.game).0 - decisions, tally(&self.game).1 > errors);
        let is_held_up = made <= 1 && forms.iter().any(|(_, form)| form.action.as_answer().is_some());
        for (id, form) in &forms {
            let (world, is_answer) = (self.game.world(), form.action.as_answer().is_some());
            let Ok(place) = self.episode.agents.binary_search_by_key(id, |agent| agent.id) else { continue };
            let agent = &mut self.episode.agents[place];
            agent.has_acted = is_answer || !is_held_up;
            let refusal = world.here(*id).and_then(|actor| actor.refusal.as_ref());
            agent.refusal = refusal.filter(|_| agent.has_acted && !is_answer).cloned();
            let suspect = agent.refusal.clone().filter(|_| has_erred && form.is_inferred);
            drop(world);
            suspect.into_iter().for_each(|refusal| self.excuse(form, &refusal));
        }
        // The game lets one who is controlled try again for nothing.
        if let [(id, form)] = &forms[..]
            && made == 0
            && form.action.as_answer().is_none()
            && self.game.session.game.pause() == Pause::ForInput
            && self.game.awaited() == [*id]
        {
            self.game.session.submit(Action::wait())?;
        }
        Ok(())
    }

    /// An action's script is not to blame for an argument that no brain or key would have given it.
    #[cold]
    fn excuse(&mut self, form: &ActionForm, refusal: &Text) {
        let journal = self.game.session.game.journal.borrow();
        let problems = journal.reports().map(|report| &report.problem);
        for problem in problems.filter(|problem| problem.message == **refusal) {
            if self.excused.insert(identity(problem)) {
                let advice =
                    "it counts as refused; the option `actions` says which there are, and what they take";
                let problem =
                    problem.clone().prefix(&format!("an agent tried `{}`: ", form.action.name.bare()));
                self.warnings.push(problem.more_help(advice));
            }
        }
    }

    fn check(&mut self) -> Result<(), Error> {
        let mut mistakes = self.game.take_mistakes();
        mistakes.retain(|problem| !self.excused.contains(&identity(problem)));
        if self.spec.options.is_strict {
            return unless_any(mistakes);
        }
        self.excused.extend(mistakes.iter().map(identity));
        self.warnings.extend(mistakes);
        Ok(())
    }

    /// Makes agents of the actors that have appeared. None of them acts before the next turn.
    fn enrol(&mut self) -> Result<(), Error> {
        let (EnvSpec { options, selection, rewards, .. }, episode) = (&*self.spec, &mut self.episode);
        let world = self.game.world();
        if episode.steps == 0 && !episode.agents.is_empty() && !episode.has_survivors(&world) {
            // They died before their first decisions, so others take their places.
            *episode = Episode::default();
        }
        let had = episode.agents.len();
        let is_closed = options.is_single && had > 0 || !options.births && episode.steps > 0;
        let first = std::mem::replace(&mut episode.next_id, world.state.next_id);
        if is_closed || first == world.state.next_id {
            return Ok(());
        }
        let newcomers =
            world.level().things().filter(|thing| thing.id >= first && selection.takes(&world, thing));
        for actor in newcomers.take(if options.is_single { 1 } else { usize::MAX }) {
            let count = episode.counts.entry(actor.kind.bare()).or_default();
            episode.agents.push(Agent {
                id: actor.id,
                name: format!("{}_{count}", actor.kind.bare()).into(),
                reward: 0.0,
                is_terminated: false,
                is_truncated: false,
                has_acted: false,
                refusal: None,
                pending: None,
                team: world.team(actor).cloned(),
                worth: rewards.of_stats(&world, actor),
                is_new: true,
            });
            *count += 1;
        }
        drop(world);
        if episode.agents.len() > had {
            let actors = episode.agents.iter().map(|agent| agent.id).collect();
            self.game.session.set_control(Control { player: false, actors })?;
        }
        Ok(())
    }

    /// Works out each agent's reward, and whether it is done. One that was done before it was ever shown is dropped.
    fn settle(&mut self, is_cut_off: bool) {
        let (world, rewards, episode) = (self.game.world(), &self.spec.rewards, &mut self.episode);
        let worth = rewards.of_metrics(&world);
        let shared = worth - std::mem::replace(&mut episode.worth, worth);
        episode.agents.retain_mut(|agent| {
            let actor = world.thing(agent.id).filter(|actor| actor.exists());
            agent.is_terminated = actor.is_none() || world.state.outcome.is_some();
            agent.is_truncated = is_cut_off && !agent.is_terminated;
            agent.reward = shared;
            if let Some(actor) = actor {
                let worth = rewards.of_stats(&world, actor);
                agent.reward += worth - std::mem::replace(&mut agent.worth, worth);
                agent.team = world.team(actor).cloned();
            }
            if agent.is_terminated {
                agent.reward += rewards.of_ending(&world, agent, actor.is_none());
            }
            let is_new = std::mem::take(&mut agent.is_new);
            agent.reward = if is_new { 0.0 } else { agent.reward + 0.0 };
            !(is_new && agent.is_done())
        });
        if episode.agents.iter().all(Agent::is_done) {
            self.warnings.extend(
                rewards.unrecorded_metrics(&world).filter(|doubt| self.excused.insert(identity(doubt))),
            );
        }
    }
}

/// As in the journal, the mistakes of one line count as one.
fn identity(problem: &Diagnostic) -> String {
    problem.place.as_ref().map_or_else(|| problem.message.clone(), ToString::to_string)
}

pub(super) fn no_episode() -> Error {
    Diagnostic::new("no episode is running").help("reset the environment").into()
}
