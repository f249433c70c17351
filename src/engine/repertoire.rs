//! The actions that are open to an actor: those of its side, those of the player's keys, or those that its brain names.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::offers::{DIRECTIONS, Pick};
use super::sources::{GameSources, code, first_arguments};
use crate::defs::{Binding, Defs, Fact, GameDef, Key, Name, Text};
use crate::diagnostic::{Diagnostic, SourceFile};
use crate::sim::{Action, Thing, World};

/// The methods of `me` that give a move.
const MOVERS: [&str; 5] = [":step_toward", ":step_away", ":step_down", ":wander", ":explore"];

/// Words in a parameter's name, and what they suggest that it takes.
const HINTS: [(Pick, &[&str]); 4] = [
    (Pick::Direction, &["direction", "dir", "step", "way", "facing", "offset", "delta"]),
    (Pick::Cell, &["at", "cell", "pos", "position", "spot", "place", "where", "to", "tile", "destination"]),
    (Pick::Heading, &["heading", "angle", "bearing", "degrees"]),
    (Pick::Item, &["item"]),
];

/// An action with its first arguments, and what is to be picked for each of the others.
#[derive(Clone, Debug)]
pub(super) struct ActionForm {
    pub action: Action,
    pub picks: Vec<Pick>,
    /// Whether the picks were inferred from its script, which may not expect all that they offer.
    pub is_inferred: bool,
}

impl ActionForm {
    pub fn plain(action: Action) -> ActionForm {
        ActionForm { action, picks: vec![], is_inferred: false }
    }

    fn of_key(key: &Binding) -> ActionForm {
        let action = Action { name: key.action, args: key.args[..].into() };
        ActionForm { picks: key.prompts.iter().map(|&it| it.into()).collect(), ..ActionForm::plain(action) }
    }

    pub fn is_same(&self, other: &ActionForm) -> bool {
        self.action == other.action && self.picks == other.picks
    }

    /// Whether it is a step that the actor can see to be in vain.
    #[inline]
    pub fn is_futile(&self, world: &World, me: &Thing) -> bool {
        matches!(self.action.args[..], [Fact::Pos(step)] if self.action.is_move() && world.is_futile_step(me, step))
    }

    /// Reads words such as `cast fire actor`. A name alone stands for all the usual forms of that action.
    pub fn parse(defs: &Defs, game: &GameDef, text: &str) -> Result<Vec<ActionForm>, Diagnostic> {
        let mut words = text.split_whitespace().peekable();
        let name = defs.action(words.next().unwrap_or_default(), None)?;
        if words.peek().is_none() {
            let forms = forms_of(defs, game, name);
            let unknown = Diagnostic::new(format!("cannot tell what the action `{text}` takes"));
            let unknown = unknown.help(format!("give its arguments, as in `{text} 3` or `{text} cell`"));
            return if forms.is_empty() { Err(unknown) } else { Ok(forms) };
        }
        let mut form = ActionForm::plain(Action { name, args: Default::default() });
        for word in words {
            if let Some((_, pick)) = Pick::NAMED.iter().find(|(name, _)| *name == word) {
                form.picks.push(*pick);
            } else if form.picks.is_empty() {
                let step =
                    DIRECTIONS.iter().find(|(name, _)| *name == word).map(|(_, step)| Fact::Pos(*step));
                let value = || serde_json::from_str(word).map_or(word.into(), |it| Fact::from_json(&it));
                form.action.args.push(step.unwrap_or_else(value));
            } else {
                let late = Diagnostic::new(format!("in `{text}`, `{word}` comes after something to pick"));
                return Err(late.help("fixed arguments must come first"));
            }
        }
        Ok(vec![form])
    }
}

/// What an actor's actions follow from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Casting {
    Side(Text),
    Player,
    Brain(Option<Name>),
}

impl Casting {
    pub fn of(world: &World, actor: &Thing) -> Casting {
        match world.side(actor) {
            Some((name, side)) if side.actions.is_some() => Casting::Side(name.clone()),
            _ if world.state.player == Some(actor.id) => Casting::Player,
            _ => Casting::Brain(world.brain(actor)),
        }
    }

    /// Its actions, each once. The first is always to wait.
    pub fn forms(&self, defs: &Defs, game: &GameDef) -> Vec<ActionForm> {
        let of_all = |names: &mut dyn Iterator<Item = Name>| {
            Vec::from_iter(names.flat_map(|name| forms_of(defs, game, name)))
        };
        let forms = match self {
            Casting::Side(side) => of_all(&mut game.sides[side].actions.iter().flatten().copied()),
            Casting::Player => {
                // A game that binds an arrow has given that direction another meaning.
                let taken = game.keys.keys().filter(|key| !matches!(key, Key::Char(_)));
                let taken: Vec<Action> = taken.filter_map(|key| key.direction()).map(Action::step).collect();
                let moves = moves(game).filter(|form| !taken.contains(&form.action));
                moves.chain(game.keys.values().map(ActionForm::of_key)).collect()
            }
            Casting::Brain(Some(brain)) => of_all(&mut named_by(defs, *brain).into_iter()),
            Casting::Brain(None) => moves(game).collect(),
        };
        let mut distinct = vec![ActionForm::plain(Action::wait())];
        for form in forms {
            if !distinct.iter().any(|other| other.is_same(&form)) {
                distinct.push(form);
            }
        }
        distinct
    }
}

/// Each casting's actions, for as long as the definitions stay the same.
#[derive(Clone, Default)]
pub(super) struct RepertoireCache(Rc<RefCell<FxHashMap<Casting, CachedForms>>>);

type CachedForms = (Arc<Defs>, Rc<[ActionForm]>);

impl RepertoireCache {
    pub fn of(&self, world: &World, actor: &Thing) -> Rc<[ActionForm]> {
        let (casting, mut cache) = (Casting::of(world, actor), self.0.borrow_mut());
        if let Some((_, forms)) = cache.get(&casting).filter(|(defs, _)| Arc::ptr_eq(defs, &world.defs)) {
            return forms.clone();
        }
        let forms: Rc<[ActionForm]> = casting.forms(&world.defs, world.game()).into();
        cache.insert(casting, (world.defs.clone(), forms.clone()));
        forms
    }
}

fn moves(game: &GameDef) -> impl Iterator<Item = ActionForm> {
    game.movement.directions().iter().map(|&step| ActionForm::plain(Action::step(step)))
}

/// One action's forms: as the keys give it, or else as its script's parameters suggest. It has none if they take
/// something that cannot be listed.
fn forms_of(defs: &Defs, game: &GameDef, name: Name) -> Vec<ActionForm> {
    let action = Action { name, args: Default::default() };
    let Some(file) = defs.actions.get(name) else {
        return match () {
            () if action.is_move() => moves(game).collect(),
            () if action.is_wait() => vec![ActionForm::plain(action)],
            () => vec![ActionForm { picks: vec![Pick::Direction], ..ActionForm::plain(action) }],
        };
    };
    let bound = Vec::from_iter(game.keys.values().filter(|key| key.action == name).map(ActionForm::of_key));
    if !bound.is_empty() {
        return bound;
    }
    Vec::from_iter(infer_picks(defs, file).map(|picks| ActionForm { action, picks, is_inferred: true }))
}

/// The actions that a brain, its patches and the modules that they require can give.
fn named_by(defs: &Defs, brain: Name) -> IndexSet<Name> {
    let is_patch = |id: Name| {
        id.bare().starts_with("patches/") && id.bare().ends_with(&format!("brains/{}", brain.bare()))
    };
    let patches = defs.modules.iter().filter(|(id, _)| is_patch(*id)).map(|(_, file)| file);
    let sources = GameSources::from(defs, defs.brains.get(brain).into_iter().chain(patches).map(|it| &**it));
    let mut names = IndexSet::new();
    names.extend(MOVERS.iter().any(|method| sources.mention(method)).then(|| Name::new("move")));
    for file in sources.files() {
        for (line, at) in code(file).flat_map(|line| line.match_indices("act").map(move |it| (line, it.0))) {
            let rest = &line[at + "act".len()..];
            if line[..at].ends_with(is_in_word) {
                continue;
            }
            if let Some(word) = rest.strip_prefix('.').and_then(|rest| rest.split(|c| !is_in_word(c)).next())
            {
                names.extend(defs.action(word, defs.scope(&file.pack)));
            } else if rest.starts_with('[') {
                names.extend(defs.actions.ids().filter(|id| id.pack() == file.pack));
            }
        }
    }
    names
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// What `run` takes after the world and the actor, by each parameter's annotation or else its name.
fn infer_picks(defs: &Defs, file: &SourceFile) -> Option<Vec<Pick>> {
    let sources = GameSources::from(defs, [file]);
    let (file, parameters) = run_parameters(file, &sources)?;
    let parameters = parameters.split(',').skip(2).map(str::trim).filter(|it| *it != "...");
    let mut picks = vec![];
    for parameter in parameters {
        let (name, typed) =
            parameter.split_once(':').map_or((parameter, None), |it| (it.0.trim(), Some(it.1)));
        let annotated = file.text.split("@param ").find_map(|rest| {
            rest.strip_prefix(name).filter(|rest| rest.starts_with([' ', '?']))?.lines().next()
        });
        let declared = typed.or(annotated).unwrap_or_default();
        let mut words = name.split('_').rev();
        let hint =
            words.find_map(|word| HINTS.iter().find(|(_, hints)| hints.contains(&word))).map(|it| it.0);
        let mut types = declared.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
        picks.push(match (types.next(), hint) {
            (Some("Pos" | "vector"), Some(Pick::Direction)) => Pick::Direction,
            (Some("Pos" | "vector"), _) => Pick::Cell,
            (Some("Thing"), Some(Pick::Item)) => Pick::Item,
            (Some("Thing"), _) | (None | Some("Target"), None) => Pick::Thing,
            (Some("number" | "integer"), Some(Pick::Heading)) => Pick::Heading,
            (None | Some("Target"), Some(hint)) => hint,
            _ if declared.split_whitespace().take(1).any(|it| it.contains('?')) => break,
            _ => return None,
        });
    }
    Some(picks)
}

/// The text between the brackets of the function that an action runs, and the file that it is in.
fn run_parameters<'a>(file: &'a SourceFile, sources: &GameSources<'a>) -> Option<(&'a SourceFile, &'a str)> {
    let brackets = |rest: &'a str| Some(rest.split_once('(')?.1.split_once(')')?.0);
    let after = |file: &'a SourceFile, start: &str| Some((file, brackets(file.text.rsplit_once(start)?.1)?));
    let words = file.text.match_indices("run").filter(|(at, _)| !file.text[..*at].ends_with(is_in_word));
    let mut values = words.filter_map(|(at, _)| file.text[at + "run".len()..].trim_start().strip_prefix('='));
    let Some(value) = values.next().map(str::trim_start) else {
        return after(file, ".run").or_else(|| after(file, "return function"));
    };
    if value.starts_with("function") {
        return Some((file, brackets(value)?));
    }
    // It is defined elsewhere: under a name, or as what a module returns.
    let path = value.split(|c| !is_in_word(c) && c != '.').next()?;
    let named = |file: &'a SourceFile| {
        let name = path.rsplit('.').next()?;
        let mut definitions = file.text.split("function ").skip(1);
        let definition =
            definitions.find(|it| it.split('(').next().unwrap_or("").rsplit('.').next() == Some(name));
        Some((file, brackets(definition?)?))
    };
    let returned = |file: &'a SourceFile| {
        let first = || Some((file, brackets(file.text.strip_prefix("return function")?)?));
        after(file, "\nreturn function").or_else(first)
    };
    let module = first_arguments(value, "require").next().flatten().filter(|_| path == "require");
    let is_meant = |file: &&SourceFile| module.is_none_or(|it| file.path.contains(&it.replace('.', "/")));
    sources.files().find_map(named).or_else(|| sources.files().skip(1).filter(is_meant).find_map(returned))
}
