//! Plays a pack's scenarios, and explains those that fail.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::claim::{Moment, members};
use super::footprint::ScenarioFootprint;
use crate::defs::{Claim, Expectation, Fact, Scenario, Text, Timing};
use crate::diagnostic::{Diagnostic, Problems};
use crate::grid::Pos;
use crate::session::{Input, LoadedPacks, Loop, Rerun, Session};
use crate::sim::{Decision, Tracing};
use crate::ui::{Halted, Playthrough, QuestionLog, screen_text};
use crate::view::{self, why};

/// A scenario that has only keys ends after this many turns anyway.
const MAX_TURNS: u32 = 10_000;

pub struct ScenarioFailure {
    pub problem: Diagnostic,
    /// The map and the decision behind it, by line.
    pub evidence: Vec<String>,
}

/// How one expectation is faring under one seed.
#[derive(Clone, Copy, PartialEq)]
enum ExpectationState {
    Open,
    Met,
    /// At this pause of history.
    Missed(usize),
}

/// Plays a scenario under each of its seeds, with some params overridden. What it uses is added to any footprint,
/// and the keys that questions made it lose are added to the warnings.
pub fn play(
    loaded: &Rc<LoadedPacks>,
    scenario: &Scenario,
    params: &BTreeMap<Text, Fact>,
    finds_loops: bool,
    mut footprint: Option<&mut ScenarioFootprint>,
    warnings: &mut Problems,
) -> Vec<ScenarioFailure> {
    let captured = scenario
        .state
        .as_ref()
        .map(|(state, place)| loaded.as_captured(state).map_err(|it| it.at(place.clone())));
    let loaded = &match captured.transpose() {
        Ok(captured) => captured.unwrap_or_else(|| loaded.clone()),
        Err(problem) => {
            footprint.iter_mut().for_each(|footprint| footprint.is_incomplete = true);
            return vec![ScenarioFailure { problem, evidence: vec![] }];
        }
    };
    let mut misses: Vec<(u64, Option<ScenarioFailure>)> =
        scenario.expectations.iter().map(|_| (0, None)).collect();
    for seed in scenario.seeds.clone() {
        footprint.iter_mut().for_each(|footprint| footprint.begin_game(loaded));
        let look = |session: &Session| footprint.iter_mut().for_each(|footprint| footprint.look(session));
        let played = play_once(loaded, scenario, params, seed, look);
        footprint.iter_mut().for_each(|footprint| footprint.end_game(loaded, played.is_ok()));
        let (mut session, standings, questions) = match played {
            Ok(played) => played,
            Err(problem) => {
                let problem = problem.at(scenario.place.clone());
                return vec![ScenarioFailure { problem, evidence: vec![format!("with seed {seed}")] }];
            }
        };
        warnings.extend(questions.warnings());
        let loops = if finds_loops { session.loops(0).unwrap_or_default() } else { vec![] };
        if !loops.is_empty() {
            let failure = |found: &Loop| ScenarioFailure {
                problem: found.diagnostic(),
                evidence: vec![format!("with seed {seed}")],
            };
            return loops.iter().map(failure).collect();
        }
        for ((count, first), (expectation, standing)) in
            misses.iter_mut().zip(scenario.expectations.iter().zip(standings))
        {
            if let ExpectationState::Missed(pause) = standing {
                *count += 1;
                first.get_or_insert_with(|| explain(&mut session, expectation, pause, &questions));
            }
        }
    }
    let seeds = scenario.seeds.end() - scenario.seeds.start() + 1;
    let judge = |(expectation, (count, first)): (&Expectation, (u64, Option<ScenarioFailure>))| {
        let mut failure =
            first.filter(|_| (seeds - count) as f64 + 1e-9 < expectation.share * seeds as f64)?;
        if seeds > 1 {
            let needed = (expectation.share * seeds as f64 - 1e-9).ceil();
            failure.evidence.push(format!(
                "It was met in {} of {seeds} seeds, but must be met in {needed}.",
                seeds - count
            ));
        }
        Some(failure)
    };
    scenario.expectations.iter().zip(misses).filter_map(judge).collect()
}

fn play_once(
    loaded: &Rc<LoadedPacks>,
    scenario: &Scenario,
    params: &BTreeMap<Text, Fact>,
    seed: u64,
    mut look: impl FnMut(&Session),
) -> Result<(Session, Vec<ExpectationState>, QuestionLog), Diagnostic> {
    let mut session = match &scenario.state {
        Some((state, place)) => Session::captured(loaded.clone(), scenario.game, state, params.clone())
            .map_err(|problem| problem.at(place.clone()))?,
        None => Session::start(loaded.clone(), scenario.game, seed, params.clone())?,
    };
    look(&session);
    // A scenario's turns count from its start, and one that is under way is its first.
    let (before, begun) =
        (session.game.world().state.turns_played(), session.game.world().state.is_mid_turn());
    session.game.tracing.set(Tracing::All);
    if let Some((lua, place)) = &scenario.setup {
        session.game.evaluate(lua, None)?.map_err(|problem| problem.within("`setup`").at(place.clone()))?;
        session = Session::around(loaded.clone(), session.game);
        look(&session);
    }
    let keys = (!scenario.autoplay).then(|| scenario.keys.chars());
    let mut run = Playthrough::new(&session, scenario.turns.unwrap_or(MAX_TURNS) - u32::from(begun), keys)
        .outlasting_keys(scenario.turns.is_some());

    let mut standings = vec![ExpectationState::Open; scenario.expectations.len()];
    let (mut decisions, mut said, mut is_last) = (vec![], 0, false);
    let mut held = vec![false; standings.len()];
    let (mut is_fresh, is_about_screen) = (true, scenario.expectations.iter().any(is_about_screen));
    while !is_last {
        // Animations are read as a screen reads them, so that their mistakes are found.
        let (stepped, _) = session.with_animations(|session| run.step(session));
        look(&session);
        is_last = !stepped.map_err(|(Halted::UnknownKey(problem) | Halted::Halt(problem))| problem)?;
        is_fresh |= !is_last;
        decisions.extend(session.game.take_decisions());
        if let Some(report) = session.game.journal.borrow().reports().next() {
            return Err(report.problem.clone());
        }
        // One seed's every pause is drawn, and the end of each. That finds a broken view, and keeps many seeds quick.
        let has_views = !session.game.world().game().views.is_empty();
        let is_drawn = is_about_screen || has_views && (is_last || seed == *scenario.seeds.start());
        let screen = if is_drawn { screen_text(&session)? } else { vec![] };
        if !is_fresh || session.game.world().state.is_mid_turn() && !is_last {
            continue;
        }
        let mut moment = Moment::new(&session.game, &decisions, said);
        moment.screen = screen;
        for ((expectation, standing), held) in scenario.expectations.iter().zip(&mut standings).zip(&mut held)
        {
            if *standing == ExpectationState::Open {
                *held = moment.holds(expectation).map_err(|problem| problem.at(expectation.place.clone()))?;
                *standing =
                    standing_after(expectation.timing, *held, moment.turn - before, session.history.cursor());
            }
        }
        (said, is_fresh) = (session.game.journal.borrow().message_count, false);
        decisions.clear();
    }
    for ((expectation, standing), held) in scenario.expectations.iter().zip(&mut standings).zip(held) {
        let is_met = matches!(expectation.timing, Timing::Always | Timing::Never)
            || expectation.timing == Timing::AtEnd && held;
        if *standing == ExpectationState::Open {
            *standing = if is_met {
                ExpectationState::Met
            } else {
                ExpectationState::Missed(session.history.cursor())
            };
        }
    }
    Ok((session, standings, run.questions))
}

fn is_about_screen(expectation: &Expectation) -> bool {
    expectation.claims.iter().any(|claim| matches!(claim, Claim::Screen(_)))
}

fn standing_after(timing: Timing, holds: bool, turn: u32, pause: usize) -> ExpectationState {
    match (timing, holds) {
        (Timing::Ever | Timing::Within(_), true) => ExpectationState::Met,
        (Timing::InTurn(due), true) if turn == due => ExpectationState::Met,
        (Timing::Within(due) | Timing::InTurn(due), false) if turn >= due => ExpectationState::Missed(pause),
        (Timing::Always, false) | (Timing::Never, true) => ExpectationState::Missed(pause),
        _ => ExpectationState::Open,
    }
}

/// Goes back to where an expectation was missed, and describes it.
fn explain(
    session: &mut Session,
    expectation: &Expectation,
    pause: usize,
    questions: &QuestionLog,
) -> ScenarioFailure {
    let _ = session.seek(pause);
    let is_play = |at: &usize| matches!(session.history.input(*at), Input::Advance);
    let (start, mut decisions) = ((0..pause).rfind(is_play).unwrap_or(0), Vec::<Decision>::new());
    let _ = session.rerun(start, pause, Tracing::All, |_, decision| decisions.push(decision));
    let moment = Moment::new(&session.game, &decisions, 0);
    let (suspect, found) = moment.suspect(expectation);
    let suspect = suspect.or_else(|| {
        let beginning = Rerun::before(&session.history, 0).ok()?;
        members(&beginning.game.world(), expectation.subject).first().copied()
    });
    let removal = suspect.and_then(|actor| session.removal(actor));
    let when = match expectation.timing {
        Timing::AtEnd => "at the end".into(),
        Timing::InTurn(turn) => format!("in turn {turn}"),
        Timing::Within(turns) => format!("within {turns} turns"),
        Timing::Ever => "at some time".into(),
        Timing::Always => "always".into(),
        Timing::Never => "never".into(),
    };
    let problem = Diagnostic::new(format!("expected {when}: {}", super::claim::describe(expectation)));

    let world = session.game.world();
    let focus = suspect.and_then(|id| world.here(id)).map_or(Pos::ZERO, |thing| world.pos(thing));
    let mut evidence =
        vec![format!("With seed {}, after turn {}{found}", world.state.seed, world.state.turn)];
    let shown = match is_about_screen(expectation) {
        true => screen_text(session).unwrap_or_default(),
        false => view::excerpt(&world, focus).1,
    };
    evidence.extend(shown.iter().map(|row| format!("    {row}")));
    let journal = session.game.journal.borrow();
    let said = journal.messages.iter().skip(journal.messages.len().saturating_sub(5));
    evidence.extend(said.map(|message| format!("  said in turn {}: {}", message.turn, message.text)));
    let keyed = questions.describe(pause, session.game.question().as_deref());
    evidence.extend(keyed.iter().map(|line| format!("  {line}")));
    evidence.extend(removal.iter().map(|removal| format!("  {removal}")));
    if let Some(decision) = suspect.and_then(|actor| session.last_decision(actor)) {
        let label = removal.map_or_else(|| world.label(decision.actor), |removal| removal.label);
        evidence.push(format!("The last decision of {label}"));
        evidence.extend(why::text(&decision).lines().map(String::from));
    }
    ScenarioFailure { problem: problem.at(expectation.place.clone()), evidence }
}
