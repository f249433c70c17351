//! Turns gathered into columns, few enough to send and draw for any length of history.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::session::{History, Session};
use crate::ui::frame::flat;
use crate::ui::workbench::band::Band;
use crate::ui::workbench::bench::Bench;
use crate::ui::workbench::frame::{BandView, NumberPlot, Timeline, TimelineMark};
use crate::ui::workbench::track::{NumberTracks, tracked_turns};

const MAX_COLUMNS: u32 = 400;
/// The marks follow a running game at a little distance, which is not worth showing.
const USUAL_LAG: usize = 20;
/// A creature's values stand for this many turns after its last decision.
const MAX_IDLE: u32 = 20;

pub struct Columns<'a> {
    history: &'a History,
    /// The turn that is shown.
    now: u32,
    first: u32,
    last: u32,
    /// In turns.
    width: u32,
}

impl Columns<'_> {
    pub fn new(session: &Session, zoom: Option<(u32, u32)>) -> Columns<'_> {
        let (history, now) = (&session.history, session.game.world().state.turn);
        let (start, end) = tracked_turns(history).into_inner();
        let (first, last) = zoom.filter(|&(from, to)| start <= from && to <= end).unwrap_or((start, end));
        Columns { history, now, first, last, width: (last - first + 1).div_ceil(MAX_COLUMNS) }
    }

    pub fn timeline(&self, bench: &Bench) -> Timeline {
        let mut marks = BTreeMap::<_, TimelineMark>::new();
        for (&kind, happenings) in &bench.marks.happenings {
            for it in happenings.iter().filter(|it| it.until >= self.first && it.turn <= self.last) {
                let (turn, until, actor) = (it.turn, it.until, it.actor);
                marks
                    .entry((kind, turn.saturating_sub(self.first) / self.width))
                    .and_modify(|mark| (mark.others, mark.until) = (mark.others + 1, mark.until.max(until)))
                    .or_insert_with(|| TimelineMark {
                        kind,
                        turn,
                        until,
                        text: flat(&it.text),
                        actor,
                        others: 0,
                    });
            }
        }
        let next = bench.marks.next(self.history);
        let crowded = "This level has too many things for loops to be marked. Press D to look for loops.";
        Timeline {
            whole: tracked_turns(self.history).into_inner(),
            shown: (self.first, self.last),
            turns_per_column: self.width,
            marks: marks.into_values().collect(),
            read_up_to: (next + USUAL_LAG < self.history.end()).then(|| self.history.turn_at(next)),
            caveat: (bench
                .failure
                .as_ref()
                .map(|problem| flat(format!("History cannot be read: {problem}"))))
            .or_else(|| bench.marks.was_crowded.then(|| crowded.into())),
        }
    }

    pub fn band(&self, band: &Band) -> BandView {
        let tally = |turns| {
            let mut counts = BTreeMap::new();
            band.turns.within(turns).for_each(|it| *counts.entry(it.choice).or_insert(0) += 1);
            Vec::from_iter(counts)
        };
        let column = |turns: RangeInclusive<u32>| {
            let last = self.history.end_of_turn(*turns.end()).checked_sub(1);
            Some(tally(turns)).filter(|counts| !counts.is_empty() || last.is_none_or(|at| band.has_read(at)))
        };
        let decided =
            (self.now.saturating_sub(MAX_IDLE)..=self.now).rfind(|&turn| band.turns.get(turn).is_some());
        let mut totals = tally(self.first..=self.last);
        totals.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        BandView {
            names: band.choices.iter().map(flat).collect(),
            columns: self.all().map(column).collect(),
            totals,
            scores: self.plots(&band.scores, decided),
            considered: self.plots(&band.considered, decided),
        }
    }

    pub fn metrics(&self, metrics: &NumberTracks) -> Vec<NumberPlot> {
        self.plots(metrics, Some(self.now))
    }

    fn plots(&self, tracks: &NumberTracks, now: Option<u32>) -> Vec<NumberPlot> {
        let widen = |a: (f64, f64), b: (f64, f64)| (a.0.min(b.0), a.1.max(b.1));
        let plots = tracks.iter().map(|(name, track)| {
            let range = |turns| track.within(turns).map(|&value| (value, value)).reduce(widen);
            NumberPlot {
                name: flat(name),
                columns: self.all().map(|turns| range(turns).map(|it| (short(it.0), short(it.1)))).collect(),
                now: now.and_then(|turn| track.get(turn)).copied().map(short),
            }
        });
        plots.collect()
    }

    fn all(&self) -> impl Iterator<Item = RangeInclusive<u32>> {
        let starts = (self.first..=self.last).step_by(self.width as usize);
        starts.map(|start| start..=self.last.min(start.saturating_add(self.width - 1)))
    }
}

/// To about five digits, or whole. More would only make the message longer.
pub fn short(value: f64) -> f64 {
    let scale = 10f64.powi((4.0 - value.abs().log10().floor()).clamp(0.0, 20.0) as i32);
    (value * scale).round() / scale
}
