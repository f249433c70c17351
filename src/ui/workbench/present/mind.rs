//! The inspected creature: its decision, its tree, its source and what it knows.

use indexmap::IndexSet;

use super::source::{lit_lines, source};
use super::tree::{PlacedRow, tree};
use crate::defs::Id;
use crate::diagnostic::{Diagnostic, Place};
use crate::sim::{Decision, World};
use crate::ui::context::UiContext;
use crate::ui::frame::{TextLine, TextRole, flat};
use crate::ui::inspector::Inspector;
use crate::ui::workbench::band::Band;
use crate::ui::workbench::bench::Bench;
use crate::ui::workbench::frame::{FactGroup, Glow, MindRow, MindView, SourceText};
use crate::view::{Detail, why};

/// In each group.
const MAX_FACTS: usize = 300;

pub fn mind(cx: &UiContext, bench: &Bench) -> Option<(MindView, Option<SourceText>)> {
    let (inspector, world) = (cx.driver.debugger().inspector()?, cx.world());
    let (actor, decision) = (inspector.actor(), inspector.decision());
    let (tree, error) = (tree_of(cx, bench, inspector), error_in(bench, inspector));
    let (pointed, place) = pointed_at(&tree, bench, error);
    let failed = error.and_then(|it| Some((it.place.as_ref()?, &*it.message)));
    let lines = place.as_ref().map(|place| lit_lines(&tree, place, failed)).unwrap_or_default();
    let finish = |(at, PlacedRow { row, .. }): (usize, PlacedRow)| {
        let path = row.path.as_deref().filter(|_| row.has_breakpoint.is_some());
        let run = path.filter(|_| row.glow == Glow::Chosen).zip(bench.band.as_ref()).zip(decision);
        MindRow {
            streak: run.map_or(0, |((path, band), decision)| streak(band, path, decision.turn)),
            has_breakpoint: path.map(|path| cx.driver.debugger().has_breakpoint(&breakpoint_on(path, actor))),
            is_pointed_at: Some(at) == pointed,
            ..row
        }
    };
    let mut summary = summary(&world, actor, decision);
    summary.extend(inspector.caught().map(|caught| TextLine::new(TextRole::Bad, caught)));
    let is_drawn = |drawing| inspector.drawing().is_some_and(|shown| std::ptr::eq(shown, drawing));
    let view = MindView {
        actor,
        title: flat(world.label(actor)),
        summary,
        tree: tree.into_iter().enumerate().map(finish).collect(),
        is_unfolded: bench.is_unfolded,
        is_pinned: bench.pointed.is_some(),
        drawings: inspector.drawings().into_iter().map(|(_, it)| (flat(&it.name), is_drawn(it))).collect(),
        legend: inspector.scale(),
        facts: facts(&world, inspector, detail(bench)),
        lines,
        line: place.as_ref().map(|place| place.line),
    };
    Some((view, place.map(|place| source(cx.driver.session().latest(), &place))))
}

/// The line of source that is marked.
pub fn shown_place(cx: &UiContext, bench: &Bench) -> Option<Place> {
    let inspector = cx.driver.debugger().inspector()?;
    pointed_at(&tree_of(cx, bench, inspector), bench, error_in(bench, inspector)).1
}

/// The path of the option so many after the one that is pointed at, and round again.
pub fn option_after(cx: &UiContext, bench: &Bench, by: isize) -> Option<String> {
    let tree = tree_of(cx, bench, cx.driver.debugger().inspector()?);
    let paths = IndexSet::<&String>::from_iter(tree.iter().flat_map(|it| &it.row.path));
    let now = paths.get_index_of(tree[pointed_at(&tree, bench, None).0?].row.path.as_ref()?)?;
    Some(paths[(now as isize + by).rem_euclid(paths.len() as isize) as usize].clone())
}

/// The text of the breakpoint that a row of the tree sets.
pub fn breakpoint_on(path: &str, actor: Id) -> String {
    format!("{path} by {actor}").trim_start().into()
}

/// What a creature did, and anything that is odd about it.
pub fn summary(world: &World, actor: Id, decision: Option<&Decision>) -> Vec<TextLine> {
    let Some(decision) = decision else { return vec![TextLine::new(TextRole::Faint, "No decision yet.")] };
    let is_trouble = decision.refusal.is_some() || decision.has_erred();
    let did = TextLine::new(TextRole::Faint, format!("Turn {}: ", decision.turn))
        .and(TextRole::Plain, &decision.action);
    let did = if decision.chose.is_empty() {
        did
    } else {
        did.and(TextRole::Faint, " by ").and(TextRole::Good, decision.choice())
    };
    let reason = decision.reason.as_ref().or(decision.refusal.as_ref());
    let reason = reason.map(|it| TextLine::new(if is_trouble { TextRole::Bad } else { TextRole::Faint }, it));
    let gone = world.here(actor).is_none().then(|| TextLine::new(TextRole::Notice, "It is not here now."));
    [did].into_iter().chain(reason).chain(gone).collect()
}

fn tree_of(cx: &UiContext, bench: &Bench, inspector: &Inspector) -> Vec<PlacedRow> {
    let (world, decision) = (cx.world(), inspector.decision());
    let brain = decision.and_then(|it| it.brain).or_else(|| world.brain(world.here(inspector.actor())?));
    let (decision, detail) = (decision.filter(|it| it.brain.is_some()), detail(bench));
    let loaded = cx.driver.session().loaded();
    brain.map(|brain| tree(loaded, brain, decision, bench.band.as_ref(), detail)).unwrap_or_default()
}

fn detail(bench: &Bench) -> Detail {
    if bench.is_unfolded { Detail::Full } else { Detail::Folded }
}

fn error_in<'a>(bench: &'a Bench, inspector: &Inspector) -> Option<&'a Diagnostic> {
    bench.marks.error_in(inspector.decision().filter(|it| it.has_erred())?)
}

/// The row that the user has picked, or else the deepest that decided, and the line to show for it.
fn pointed_at(
    tree: &[PlacedRow],
    bench: &Bench,
    error: Option<&Diagnostic>,
) -> (Option<usize>, Option<Place>) {
    let is_picked = |&at: &usize| bench.pointed.is_some() && tree[at].row.path == bench.pointed;
    let picked = (0..tree.len()).rev().filter(is_picked).max_by_key(|&at| tree[at].row.glow);
    let deciding =
        (0..tree.len()).filter(|&at| tree[at].row.glow >= Glow::Chosen).max_by_key(|&at| tree[at].row.depth);
    let at = picked.or(deciding).or((!tree.is_empty()).then_some(0));
    let failed = error.and_then(|it| it.place.clone()).filter(|_| picked.is_none());
    (at, failed.or_else(|| tree[at?].place.clone()))
}

fn streak(band: &Band, path: &str, turn: u32) -> u32 {
    band.turns.within(0..=turn).rev().take_while(|it| band.goes_through(it.choice, path)).count() as u32
}

fn facts(world: &World, inspector: &Inspector, detail: Detail) -> Vec<FactGroup> {
    let decision = inspector.decision();
    let pairs =
        |lines: Vec<why::WhyLine>| Vec::from_iter(lines.into_iter().skip(1).map(|it| (it.label, it.value)));
    let notes = decision.iter().flat_map(|it| &it.notes).map(|note| (flat(note), String::new()));
    let stats = world.here(inspector.actor()).map(|actor| {
        let stats =
            world.stats(actor).into_iter().map(|(name, it)| (flat(name), flat(why::describe(&it, detail))));
        let own = [("pos", world.pos(actor).to_string()), ("energy to act", actor.energy.to_string())];
        stats.chain(own.map(|(name, value)| (name.into(), value))).collect()
    });
    let groups = [
        ("Notes", notes.collect()),
        ("Memory", pairs(why::memories(&inspector.memories(world), detail))),
        ("Saw", decision.map(|it| pairs(why::sightings(it, detail))).unwrap_or_default()),
        ("Stats", stats.unwrap_or_default()),
    ];
    let group = |(title, mut facts): (&str, Vec<(String, String)>)| {
        let hidden = facts.drain(MAX_FACTS.min(facts.len())..).count();
        facts.extend((hidden > 0).then(|| (format!("… {hidden} more"), String::new())));
        (!facts.is_empty()).then(|| FactGroup { title: title.into(), facts })
    };
    groups.into_iter().filter_map(group).collect()
}
