//! All about an environment that stays the same from one episode to the next.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::options::EnvOptions;
use super::reward::Rewards;
use super::selection::AgentSelection;
use super::spaces::{ObservationPart, Spaces};
use super::table::ActionTable;
use crate::defs::{Defs, Name, Reach};
use crate::diagnostic::Diagnostic;
use crate::engine::offers::{Horizon, Pick};
use crate::engine::repertoire::{ActionForm, Casting};
use crate::engine::sources::{GameSources, kinds_in_use};
use crate::sim::{Action, World};

/// The columns of a row that come before the stats.
pub(super) const COLUMNS: [&str; 6] = ["kind", "x", "y", "facing_x", "facing_y", "relation"];
const LAYERS: usize = 4;
const RELATIONS: [&str; 5] = ["", "self", "ally", "neutral", "enemy"];
/// After these come the picks.
pub(super) const ANSWERS: [&str; 4] = ["", "page", "option", "text"];

/// Unless it is given, the radius is the agents' sight, up to this.
const USUAL_RADIUS: i32 = 12;
const MAX_RADIUS: u32 = 255;
const MAX_SLOTS: usize = 4096;

pub(super) struct EnvSpec {
    pub options: EnvOptions,
    pub spaces: Spaces,
    pub selection: AgentSelection,
    pub table: ActionTable,
    pub rewards: Rewards,
    pub horizon: Horizon,
    pub stats: IndexSet<Name, FxBuildHasher>,
    /// Those that number the tiles and kinds, even after a reload.
    pub defs: Arc<Defs>,
}

impl EnvSpec {
    /// `world` is a game at its start.
    pub fn new(world: &World, options: &EnvOptions) -> Result<EnvSpec, Diagnostic> {
        let (defs, sources) = (&world.defs, GameSources::of(world));
        if defs.kinds.len().max(defs.tiles.len()) > i16::MAX as usize {
            return Err(Diagnostic::new(format!(
                "an environment can have at most {} kinds or tiles",
                i16::MAX
            )));
        }
        let selection = AgentSelection::new(world, options)?;
        let own_kinds = selection.kinds(world, options.is_single);
        let horizon = horizon(world, options, &own_kinds)?;
        let is_asked = sources.mention(":ask") && world.player().is_some_and(|it| selection.takes(world, it));
        let repertoires = repertoires(world, options, &selection)?;
        let table = ActionTable::new(world, horizon, repertoires, is_asked.then_some(&sources));

        let kinds = kinds_in_use(world);
        let stats: IndexSet<Name, FxBuildHasher> = match &options.stats {
            Some(names) => names.iter().map(|name| defs.stat(name)).collect::<Result<_, _>>()?,
            None => {
                own_kinds.iter().chain(&kinds).flat_map(|&it| &defs.kinds[it].stats).map(|it| it.0).collect()
            }
        };
        let column = |stat: &Name| match COLUMNS.contains(&stat.as_str()) {
            true => format!("stat_{stat}"),
            false => stat.to_string(),
        };
        let events: IndexSet<&str> = sources.arguments(":ask").flatten().filter(|_| is_asked).collect();
        let mut spaces = Spaces {
            actions: table.names.clone(),
            parts: vec![],
            tiles: after_none(defs.tiles.ids().map(Name::as_str)),
            kinds: after_none(defs.kinds.ids().map(Name::as_str)),
            relations: RELATIONS.map(String::from).into(),
            columns: COLUMNS.map(String::from).into_iter().chain(stats.iter().map(column)).collect(),
            fields: fields(world, options, &sources)?,
            answers: ANSWERS.into_iter().chain(Pick::NAMED.map(|it| it.0)).map(String::from).collect(),
            questions: after_none(events.into_iter()),
        };
        let has_items = table.picks(Pick::Item)
            || sources.mention(":give") && kinds.iter().any(|&kind| defs.kinds[kind].is_item);
        let is_usual = |part: &ObservationPart| match part {
            ObservationPart::Items => has_items,
            ObservationPart::Fields => !spaces.fields.is_empty(),
            ObservationPart::Question => table.has_answers(),
            ObservationPart::Text => false,
            _ => true,
        };
        let parts: IndexSet<usize> = match &options.observe {
            Some(names) => names.iter().map(|name| part(name)).collect::<Result<_, _>>()?,
            None => {
                (0..).zip(ObservationPart::NAMED).filter(|(_, it)| is_usual(&it.1)).map(|it| it.0).collect()
            }
        };
        let parts = parts.into_iter().map(|place| ObservationPart::NAMED[place].1);
        spaces.parts = parts.map(|part| (part, shape(part, horizon, &spaces))).collect();
        if spaces.parts.is_empty() {
            return Err(Diagnostic::new("an observation needs at least one part"));
        }
        let rewards = Rewards::new(world, &sources, options)?;
        Ok(EnvSpec {
            options: options.clone(),
            spaces,
            selection,
            table,
            rewards,
            horizon,
            stats,
            defs: defs.clone(),
        })
    }
}

fn after_none<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    [""].into_iter().chain(names).map(String::from).collect()
}

fn horizon(world: &World, options: &EnvOptions, kinds: &IndexSet<Name>) -> Result<Horizon, Diagnostic> {
    if options.radius.is_some_and(|radius| radius > MAX_RADIUS) {
        return Err(Diagnostic::new(format!("`radius` can be at most {MAX_RADIUS}")));
    }
    if !(1..=MAX_SLOTS).contains(&options.slots) {
        return Err(Diagnostic::new(format!("`slots` must be from 1 to {MAX_SLOTS}")));
    }
    if options.max_steps == 0 {
        return Err(Diagnostic::new("`max_steps` must be at least 1"));
    }
    let present = world.level().things().filter(|thing| kinds.contains(&thing.kind));
    let sights =
        kinds.iter().map(|&kind| world.defs.kinds[kind].sight).chain(present.map(|it| world.sight(it)));
    let sights = sights.map(|sight| match sight {
        Reach::Radius(radius) => radius.into(),
        Reach::All => world.size().width.max(world.size().height) - 1,
    });
    let usual = sights.max().unwrap_or(USUAL_RADIUS).clamp(1, USUAL_RADIUS);
    Ok(Horizon { radius: options.radius.map_or(usual, |radius| radius as i32), slots: options.slots })
}

type Repertoires = Vec<(Option<Casting>, Vec<ActionForm>)>;

fn repertoires(
    world: &World,
    options: &EnvOptions,
    selection: &AgentSelection,
) -> Result<Repertoires, Diagnostic> {
    let (defs, game) = (&world.defs, world.game());
    let mut given = vec![ActionForm::plain(Action::wait())];
    for text in options.actions.iter().flatten() {
        given.extend(ActionForm::parse(defs, game, text)?);
    }
    let castings =
        selection.castings(world, options.is_single).into_iter().filter(|_| options.actions.is_none());
    let usual =
        castings.map(|casting| (casting.forms(defs, game), casting)).map(|(forms, it)| (Some(it), forms));
    Ok([(None, given)].into_iter().chain(usual).collect())
}

/// A name that is given need not be known yet, if some script works out the names of its amounts.
fn fields(world: &World, options: &EnvOptions, sources: &GameSources) -> Result<Vec<String>, Diagnostic> {
    let known = sources.amounts(world);
    let Some(names) = &options.fields else { return Ok(known) };
    let is_open =
        sources.arguments(":set_amount").chain(sources.arguments(":set_field")).any(|it| it.is_none());
    match names.iter().find(|name| !is_open && !known.contains(name)) {
        Some(name) => Err(Diagnostic::new(format!("unknown field `{name}`")).expected(name, known)),
        None => Ok(names.clone()),
    }
}

fn part(name: &str) -> Result<usize, Diagnostic> {
    let names = ObservationPart::NAMED.map(|(name, _)| name);
    let unknown = || Diagnostic::new(format!("an observation has no part `{name}`")).expected(name, names);
    names.iter().position(|other| *other == name).ok_or_else(unknown)
}

fn shape(part: ObservationPart, horizon: Horizon, spaces: &Spaces) -> Vec<usize> {
    let side = horizon.size().width as usize;
    match part {
        ObservationPart::Grid => vec![LAYERS, side, side],
        ObservationPart::Me => vec![spaces.columns.len()],
        ObservationPart::Things | ObservationPart::Items => vec![horizon.slots, spaces.columns.len()],
        ObservationPart::Fields => vec![spaces.fields.len(), side, side],
        ObservationPart::Question => vec![2],
        ObservationPart::ActionMask => vec![spaces.actions.len()],
        ObservationPart::Text => vec![],
    }
}
