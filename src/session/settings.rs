//! What `--set` can reach, and the packs that come of it.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::LoadedPacks;
use crate::defs::{Defs, Fact, Name, Text, Tunable};
use crate::diagnostic::{Diagnostic, Problems, listing};
use crate::pack::{self, Catalog, DefinedValue, Overrides};
use crate::script::unknown_tunable;
use crate::sim::Setup;

/// Something that can be set from outside.
#[derive(Clone, Debug)]
pub enum Settable {
    Param {
        game: Name,
        name: Text,
    },
    Value(DefinedValue),
    /// For all who use its script.
    Tunable(Tunable),
    /// For the brain that is entered on one side.
    OnSide {
        side: Text,
        key: Text,
        tunable: Tunable,
    },
}

impl Settable {
    /// A name that means it and nothing else.
    pub fn path(&self) -> String {
        match self {
            Settable::Param { name, .. } => name.to_string(),
            Settable::Value(value) => format!("{}.{}", value.target, value.path),
            Settable::Tunable(tunable) => format!("{}.{}", tunable.module, tunable.name),
            Settable::OnSide { side, key, .. } => format!("{side}.{key}"),
        }
    }

    pub fn tunable(&self) -> Option<&Tunable> {
        match self {
            Settable::Tunable(tunable) | Settable::OnSide { tunable, .. } => Some(tunable),
            Settable::Param { .. } | Settable::Value(_) => None,
        }
    }

    /// Whether `1..5` means a range of numbers for it, and not that text.
    pub fn has_ranges(&self, defs: &Defs) -> bool {
        match self {
            Settable::Param { game, name } => {
                matches!(defs.games[*game].params[name], Fact::Number(_) | Fact::Nil)
            }
            Settable::Value(value) => value.has_ranges,
            Settable::Tunable(_) | Settable::OnSide { .. } => true,
        }
    }

    /// What it is in a game with this setup, if that is a number.
    pub fn number(&self, defs: &Defs, setup: &Setup) -> Option<f64> {
        match self {
            Settable::Param { game, name } => {
                defs.games[*game].params_with(&setup.params).find(|(own, _)| *own == name)?.1.as_number()
            }
            Settable::Value(value) => value.number,
            Settable::Tunable(tunable) | Settable::OnSide { tunable, .. } => Some(tunable.value),
        }
    }

    /// Reads a value for it. One of a definition that is no number stays as it was typed.
    pub fn read(&self, defs: &Defs, text: &str) -> Result<Fact, Diagnostic> {
        match self {
            Settable::Param { game, name } => Ok(pack::param(&defs.games[*game], name, text)?.1),
            Settable::Value(value) => {
                value.check(text).map(|()| pack::number(text).map_or_else(|| text.into(), Fact::number))
            }
            Settable::Tunable(tunable) | Settable::OnSide { tunable, .. } => read_tuning(tunable, text),
        }
    }

    /// Gives it a value that [`Settable::read`] has made.
    pub fn set(&self, value: Fact, setup: &mut Setup, overrides: &mut Overrides) {
        match self {
            Settable::Param { name, .. } => drop(setup.params.insert(name.clone(), value)),
            Settable::OnSide { side, key, .. } => {
                setup.side_numbers.entry(side.clone()).or_default().insert(key.clone(), value);
            }
            Settable::Value(_) | Settable::Tunable(_) => drop(overrides.0.insert(self.path(), typed(&value))),
        }
    }
}

/// A value as `--set` takes it.
pub fn typed(value: &Fact) -> String {
    if let Fact::Text(text) = value { text.to_string() } else { value.to_json().to_string() }
}

fn read_tuning(tunable: &Tunable, text: &str) -> Result<Fact, Diagnostic> {
    let wrong = || Diagnostic::new(format!("the tunable `{}` takes a number, not `{text}`", tunable.name));
    let number = pack::number(text).ok_or_else(|| wrong().help("write one such as 1000 or 0.5"))?;
    tunable.check(number).map(|()| Fact::number(number))
}

/// Finds what names mean. Without a game there are no params and no sides.
pub struct SettableFinder<'a> {
    loaded: &'a LoadedPacks,
    setup: Option<&'a Setup>,
    catalog: OnceCell<Catalog>,
}

impl<'a> SettableFinder<'a> {
    pub fn new(loaded: &'a LoadedPacks, setup: Option<&'a Setup>) -> SettableFinder<'a> {
        SettableFinder { loaded, setup, catalog: OnceCell::new() }
    }

    pub fn find(&self, name: &str) -> Result<Settable, Diagnostic> {
        let (defs, game) = (&*self.loaded.defs, self.setup.map(|setup| setup.game));
        if let Some(game) = game.filter(|&game| defs.games[game].params.contains_key(name)) {
            return Ok(Settable::Param { game, name: name.into() });
        }
        // A guest's id is a path, which may have dots of its own.
        let dots = name.match_indices('.').map(|(at, _)| at);
        let Some(dot) = dots.clone().find(|&at| name.find(':').is_none_or(|colon| at > colon)).or(dots.min())
        else {
            return Err(self.unknown_param(name));
        };
        let (head, path) = (&name[..dot], &name[dot + 1..]);
        if let Some((setup, &brain)) = self.setup.and_then(|setup| Some((setup, setup.entrants.get(head)?))) {
            let mut tunable = self.loaded.entered_tunable(setup.game, brain, path)?;
            let given = setup.side_numbers.get(head).and_then(|numbers| numbers.get(path)?.as_number());
            tunable.value = given.unwrap_or(tunable.value);
            return Ok(Settable::OnSide { side: head.into(), key: path.into(), tunable });
        }
        let catalog = self.catalog();
        let values = catalog.find(head, None).into_iter().map(|key| catalog.value(key, path, defs));
        let tunable = name.rsplit_once('.').and_then(|(script, name)| {
            let (script, all) = self.tunables_of(script)?;
            let unknown = || unknown_tunable(script, name, all.iter().map(|it| &*it.name));
            Some(all.iter().find(|it| &*it.name == name).cloned().map(Settable::Tunable).ok_or_else(unknown))
        });
        let tried: Vec<_> = values.map(|value| value.map(Settable::Value)).chain(tunable).collect();
        let is_written = |found: &&Settable| !matches!(found, Settable::Value(value) if !value.is_written);
        let mut found: Vec<&Settable> = tried.iter().flatten().collect();
        // A game and its level often share a name, and both can have `params`.
        if found.iter().all(|it| it.tunable().is_none()) && found.iter().any(is_written) {
            found.retain(is_written);
        }
        match found[..] {
            [only] => Ok(only.clone()),
            [] => {
                let misses = tried.iter().filter_map(|tried| tried.as_ref().err());
                let miss = misses.clone().find(|miss| miss.is_near_miss()).or(misses.clone().next());
                Err(miss.cloned().unwrap_or_else(|| self.unknown_head(head)))
            }
            _ => {
                let paths: Vec<String> = found.into_iter().map(Settable::path).collect();
                let several = Diagnostic::new(format!("`{name}` names several values"));
                Err(several.help(format!("write {}", listing(&paths, "or"))))
            }
        }
    }

    /// The script that a brain's name or a path such as `lib/gun` means, and its tunables.
    pub fn tunables_of(&self, name: &str) -> Option<(Name, Vec<Tunable>)> {
        let (loaded, defs) = (self.loaded, &self.loaded.defs);
        let brain = name.replacen("brains/", "", 1);
        // A guest's copy of one of the game's brains does not hide that.
        let is_guests = |id: &Name| !pack::Pack::is_valid_id(id.pack());
        let brain =
            defs.brains.candidates(&brain).rfind(|id| !is_guests(id)).or(defs.brains.find(&brain, None));
        let script = match brain {
            Some(brain) => Name::new(&format!("{}:brains/{}", brain.pack(), brain.bare())),
            None => defs.modules.find(name, None)?,
        };
        let all = match brain.filter(is_guests).zip(self.setup) {
            Some((guest, setup)) => {
                let all = loaded.seat(setup.game, guest).ok()?.host.tunables().into_iter();
                all.filter(|it| it.key(guest) == it.name).map(|it| Tunable { module: script, ..it }).collect()
            }
            None => loaded.host.tunables().into_iter().filter(|it| it.module == script).collect(),
        };
        Some((script, all))
    }

    /// The names of the tunables that declare a range: those of a side's entered brain, or of a script.
    pub fn ranged_in(&self, owner: &str) -> Option<Vec<String>> {
        let entered = self.setup.and_then(|setup| Some((setup.game, *setup.entrants.get(owner)?)));
        let all = match entered {
            Some((game, brain)) => self.loaded.seat(game, brain).ok()?.host.tunables(),
            None => self.tunables_of(owner)?.1,
        };
        let key = |it: Tunable| entered.map_or(it.name.clone(), |(_, brain)| it.key(brain));
        Some(
            all.into_iter()
                .filter(|it| it.range.is_some())
                .map(|it| format!("{owner}.{}", key(it)))
                .collect(),
        )
    }

    fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| {
            let own: Vec<_> = self.loaded.packs.iter().filter(|pack| !pack.is_guest()).cloned().collect();
            Catalog::new(&own, &mut Problems::default())
        })
    }

    fn unknown_param(&self, name: &str) -> Diagnostic {
        const PATHS: &str = "a definition's value or a tunable has a path, such as `orc.stats.hp`";
        let Some(setup) = self.setup else {
            return Diagnostic::new(format!(
                "`{name}` looks like a param, but this command does not play a game"
            ))
            .help(PATHS);
        };
        let tunable = self.loaded.host.tunables().into_iter().find(|it| &*it.name == name);
        let meant = tunable
            .map(|it| format!("did you mean `{}.{name}`?", it.module.bare().trim_start_matches("brains/")));
        let params = &self.loaded.defs.games[setup.game].params;
        let unknown =
            Diagnostic::new(format!("unknown param `{name}`")).or_help(meant).expected(name, params.keys());
        if params.is_empty() {
            unknown.help(format!("this game has no params; {PATHS}"))
        } else {
            unknown.advise(PATHS)
        }
    }

    fn unknown_head(&self, head: &str) -> Diagnostic {
        let defs = &self.loaded.defs;
        if self.setup.is_some_and(|setup| defs.games[setup.game].sides.contains_key(head)) {
            let problem = Diagnostic::new(format!("no brain is entered for the side `{head}`"));
            return problem.help(format!("give --side {head}=BRAIN, or enter a brain as BRAIN+NAME=NUMBER"));
        }
        let unknown = Diagnostic::new(format!("nothing is defined as `{head}`"));
        unknown
            .if_near(head, defs.brains.ids().map(Name::bare))
            .unwrap_or_else(|| self.catalog().unknown(head))
    }
}

impl LoadedPacks {
    /// Takes names and values as `--set` does. Params and a side's numbers go into the setup, and the rest into
    /// the packs that it returns.
    pub fn with_settings(
        self: &Rc<Self>,
        setup: &mut Setup,
        settings: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Rc<LoadedPacks>, Problems> {
        let (before, mut overrides) = (setup.clone(), Overrides::default());
        let finder = SettableFinder::new(self, Some(&before));
        for (name, text) in settings {
            let settable = finder.find(name.as_ref())?;
            settable.set(settable.read(&self.defs, text.as_ref())?, setup, &mut overrides);
        }
        Ok(self.variant(&overrides)?.unwrap_or_else(|| self.clone()))
    }

    /// The same where there is no game, and so are no params.
    pub fn with_values(
        self: &Rc<Self>,
        settings: &[(impl AsRef<str>, impl AsRef<str>)],
    ) -> Result<Rc<LoadedPacks>, Problems> {
        let (finder, mut overrides) = (SettableFinder::new(self, None), Overrides::default());
        for (name, text) in settings {
            let settable = finder.find(name.as_ref())?;
            overrides.0.insert(settable.path(), typed(&settable.read(&self.defs, text.as_ref())?));
        }
        Ok(self.variant(&overrides)?.unwrap_or_else(|| self.clone()))
    }

    /// The tunable that an entered brain's number is for.
    fn entered_tunable(&self, game: Name, brain: Name, key: &str) -> Result<Tunable, Diagnostic> {
        let all = self.seat(game, brain)?.host.tunables();
        let keys: Vec<Text> = all.iter().map(|tunable| tunable.key(brain)).collect();
        let place = keys.iter().position(|own| &**own == key);
        place
            .map(|place| all[place].clone())
            .ok_or_else(|| unknown_tunable(brain, key, keys.iter().map(|it| &**it)))
    }

    /// Reads the numbers with which a brain is entered.
    pub fn entered_numbers(
        &self,
        game: Name,
        brain: Name,
        settings: &[(&str, &str)],
    ) -> Result<BTreeMap<Text, Fact>, Diagnostic> {
        let read = |&(key, text): &(&str, &str)| {
            Ok((key.into(), read_tuning(&self.entered_tunable(game, brain, key)?, text)?))
        };
        settings.iter().map(read).collect()
    }
}
