//! Compares the packs with their last version while play goes on.

use std::time::Instant;

use super::frame::{TextLine, TextRole};
use super::options::{Job, UiOptions};
use super::pace::FRAME;
use crate::compare::{
    ComparisonPlan, DEFAULT_SEEDS, ReportEmphasis, ReportStyle, Version, VersionComparison,
};
use crate::defs::Name;
use crate::pack::{Overrides, Pack};
use crate::session::Session;
use crate::sim::{Setup, Vars, default_turns};

const BAR_CELLS: u64 = 20;
const COMMAND_WIDTH: usize = 76;

pub struct Comparer {
    background: fn(Job),
    spare_cores: usize,
    last_version: Option<LastVersion>,
    run: Option<ComparerRun>,
}

/// The packs as they were before a reload.
pub struct LastVersion {
    packs: Vec<Pack>,
    /// The game's id under those packs, and under the present ones. An alias may have changed it.
    games: [Name; 2],
}

impl LastVersion {
    pub fn of(session: &Session) -> LastVersion {
        LastVersion { packs: session.latest().packs.clone(), games: [session.game.world().state.game; 2] }
    }
}

struct ComparerRun {
    comparison: VersionComparison,
    /// With no threads, the work is done a little at a time, between events.
    work: Option<Box<dyn FnMut() -> bool>>,
    /// When to look at it next, until it has ended.
    due: Option<Instant>,
    is_read: bool,
}

impl Comparer {
    pub fn new(options: &UiOptions) -> Comparer {
        Comparer {
            background: options.background,
            spare_cores: options.spare_cores,
            last_version: None,
            run: None,
        }
    }

    /// Any comparison is now of packs that have gone, and is cancelled.
    pub fn note_reload(&mut self, mut before: LastVersion, session: &Session) {
        before.games[1] = session.game.world().state.game;
        (self.last_version, self.run) = (Some(before), None);
    }

    /// The same game under the same packs may be started again, and keeps its comparison.
    pub fn note_switch(&mut self, session: &Session) {
        if self.last_version.as_ref().is_some_and(|last| last.games[1] != session.game.world().state.game) {
            (self.last_version, self.run) = (None, None);
        }
    }

    pub fn cancel(&mut self) {
        self.run = None;
    }

    pub fn has_begun(&self) -> bool {
        self.run.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.next_tick().is_some()
    }

    pub fn has_last_version(&self) -> bool {
        self.last_version.is_some()
    }

    pub fn begin(&mut self, session: &Session) {
        let Some(last) = &self.last_version else { return };
        let (comparison, mut workers) = VersionComparison::new(plan(last, session), self.spare_cores);
        let work = workers.pop_if(|_| self.spare_cores == 0).map(|worker| Box::new(worker.begin()) as Box<_>);
        workers.into_iter().for_each(|worker| (self.background)(Box::new(|| worker.work())));
        self.run = Some(ComparerRun { comparison, work, due: Some(Instant::now()), is_read: false });
    }

    pub fn cut_short(&self) {
        self.run.iter().for_each(|run| run.comparison.cut_short());
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.run.as_ref()?.due
    }

    /// `is_shown` says whether its page is open.
    pub fn tick(&mut self, now: Instant, is_shown: bool) {
        let Some(run) = self.run.as_mut().filter(|run| run.due.is_some_and(|due| due <= now)) else { return };
        let started = Instant::now();
        while run.work.as_mut().is_some_and(|step| step()) && started.elapsed() < FRAME / 2 {}
        run.due = Some(if run.work.is_some() { now } else { now + VersionComparison::POLL_INTERVAL });
        if run.comparison.result().is_some() {
            (run.work, run.due, run.is_read) = (None, None, is_shown);
        }
    }

    pub fn note_read(&mut self) {
        self.run.iter_mut().for_each(|run| run.is_read = run.due.is_none());
    }

    /// A line that stays on screen until the result has been read.
    pub fn news(&self) -> Option<String> {
        let run = self.run.as_ref().filter(|run| !run.is_read)?;
        Some(match run.comparison.result().filter(|_| run.due.is_none()) {
            None => format!("Comparing {}. X shows more.", progress(&run.comparison)),
            Some(Ok(findings)) => format!("{} X shows the comparison.", findings.verdict()),
            Some(Err(_)) => "The comparison failed. X shows why.".into(),
        })
    }

    pub fn page(&self) -> Vec<TextLine> {
        let plain =
            |text: &str| Vec::from_iter(text.lines().map(|line| TextLine::new(TextRole::Plain, line)));
        let Some(ComparerRun { comparison, due, .. }) = &self.run else {
            return plain(
                "The packs have changed again. Press Esc and then X to compare their last two versions.",
            );
        };
        match comparison.result().filter(|_| due.is_none()) {
            None => plain(&format!(
                "Playing the same seeds before and after your last edit.\n\n{}\n\n\
                Enter stops now, and shows the result so far.\nEsc goes back to the game, while the comparison continues.",
                progress(comparison)
            )),
            Some(Err(problems)) => plain(&problems.to_string()),
            Some(Ok(findings)) => {
                let lines = findings.lines(comparison.plan(), ReportStyle::Brief).into_iter();
                let rows = |(emphasis, text): (_, String)| {
                    continued(&text).into_iter().map(move |row| TextLine::new(role(emphasis), row))
                };
                lines.flat_map(rows).collect()
            }
        }
    }
}

/// Both versions get the values and the entrants that the game has now, and an empty profile as in any experiment.
fn plan(last: &LastVersion, session: &Session) -> ComparisonPlan {
    let (latest, state) = (session.latest(), &session.game.world().state);
    let [old, new] = last.games.map(|game| Setup { game, profile: Vars::new(), ..Setup::of(state) });
    let turns = default_turns(&latest.defs, new.game, ComparisonPlan::ENDLESS_TURNS);
    let mut packs = last.packs.clone();
    Overrides::of(&latest.packs).attach(&mut packs);
    let old = Version { label: "before the last edit".into(), packs, setup: old, command: None };
    ComparisonPlan {
        versions: [old, Version::on_disk("now", latest.packs.clone(), new)],
        seeds: DEFAULT_SEEDS,
        turns,
    }
}

/// A screen would break a long command into two, so it is broken here, in a way that the shell joins again.
fn continued(line: &str) -> Vec<String> {
    let is_command = line.trim_start().starts_with("wyrmind watch ");
    let is_unquoted = |at: usize| line[..at].replace(r"\'", "").matches('\'').count().is_multiple_of(2);
    let flags = line.match_indices(" --").map(|(at, _)| at).filter(|&at| is_command && is_unquoted(at));
    let (mut rows, mut row, mut from) = (vec![], String::new(), 0);
    for to in flags.chain([line.len()]) {
        if from > 0 && row.len() + to - from > COMMAND_WIDTH {
            rows.push(std::mem::replace(&mut row, "     ".into()) + if cfg!(windows) { " `" } else { " \\" });
        }
        row += &line[std::mem::replace(&mut from, to)..to];
    }
    rows.push(row);
    rows
}

fn progress(comparison: &VersionComparison) -> String {
    let (done, all) = (comparison.finished(), comparison.plan().pairs());
    let cells = (0..BAR_CELLS).map(|cell| if cell < done * BAR_CELLS / all { '█' } else { '░' });
    format!("{} {done} of {all} seeds", String::from_iter(cells))
}

fn role(emphasis: ReportEmphasis) -> TextRole {
    match emphasis {
        ReportEmphasis::Heading => TextRole::Heading,
        ReportEmphasis::Plain => TextRole::Plain,
        ReportEmphasis::Change => TextRole::Notice,
        ReportEmphasis::Aside => TextRole::Faint,
    }
}
