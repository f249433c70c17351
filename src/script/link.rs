//! Finds the brains, actions, rules and views among the modules, patches them, and checks their shapes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::guard::RULE_STEPS;
use super::library::{ActionScript, Library, Linked, Module, RuleScript};
use super::raw::{Call, Index, Pin, StackValue};
use super::{Host, Result};
use crate::defs::{MAX_COST, Name, Table};
use crate::diagnostic::{Diagnostic, MAX_PROBLEMS, Place, Problems, SourceFile};
use crate::sim::ENGINE_EVENTS;

/// The folders whose scripts the engine runs itself. Any other runs only if it is required, or is a level's generator
/// or a game's view.
const ENTRIES: [&str; 4] = ["brains/", "actions/", "rules/", "patches/"];

/// The modules by id, and the file that last had a hand in each.
type Exports = FxHashMap<Name, (Module, Arc<SourceFile>)>;

impl Host {
    pub(super) fn link(&self, is_wanted: &dyn Fn(Name) -> bool, problems: &mut Problems) -> Library {
        let mut exports = Exports::default();
        let views =
            self.defs.games.iter().flat_map(|(_, game)| &game.views).map(|&id| module_id("views", id));
        let used: FxHashSet<Name> =
            self.defs.used_generators().map(|id| module_id("generators", id)).chain(views).collect();
        let is_entry = |id: Name| ENTRIES.iter().any(|it| id.bare().starts_with(it)) || used.contains(&id);
        for (id, file) in self.lua_files().filter(|(id, _)| is_wanted(*id) && is_entry(*id)) {
            if self.should_stop(problems) {
                break;
            }
            exports
                .extend(problems.note(self.module(id, id.bare())).map(|module| (id, (module, file.clone()))));
        }
        for id in self.defs.modules.ids().filter(|id| id.bare().starts_with("patches/")) {
            self.patch(id, &mut exports, problems);
        }
        let brains = self.read_all("brains", &self.defs.brains, &exports, problems, |call, _| {
            let fix = "end the file with `return ai.utility { ... }`, or return a function of `me`";
            call.mind(1).map_err(|problem| problem.within("a brain's file returns its brain").help(fix))
        });
        let actions = self.read_all("actions", &self.defs.actions, &exports, problems, read_action);
        let rules = self.read_all("rules", &self.defs.rules, &exports, problems, read_rule);
        let generators = self.read_all("generators", &self.defs.generators, &exports, problems, |call, _| {
            let fix = "end the file with `return function(map, params) ... end`";
            call.function(1)
                .map_err(|problem| problem.within("a generator's file returns a function").help(fix))
        });
        let views = self.read_all("views", &self.defs.views, &exports, problems, |call, _| {
            call.function(1).map_err(|problem| {
                problem.help("a view's file ends with `return function(world, ui) ... end`")
            })
        });
        let handled = rules.iter().flat_map(|(_, rule)| &rule.body);
        let events = handled.map(|(event, _)| (event.as_str(), *event)).collect();
        let library = Library { brains, actions, rules, generators, views, events };
        self.check_events(&library, problems);
        library
    }

    /// Runs those of a pack's modules that nothing has required, and gives their mistakes as warnings.
    pub fn try_unrequired(&self, pack: &str) -> Vec<Diagnostic> {
        let is_unrequired = |id: &Name| id.pack() == pack && !self.modules.borrow().contains_key(id);
        let unrequired = self.lua_files().map(|(id, _)| id).filter(is_unrequired);
        let tried = unrequired.take_while(|_| !self.has_given_up.get()).map(|id| self.module(id, id.bare()));
        let failures = tried.filter_map(Result::err).take(MAX_PROBLEMS);
        let mut warnings: Vec<_> =
            failures.map(|it| it.prefix("nothing requires this file, and it fails: ")).collect();
        warnings.extend(self.warnings.take());
        warnings.into_iter().map(Diagnostic::warning).collect()
    }

    fn lua_files(&self) -> impl Iterator<Item = (Name, &Arc<SourceFile>)> {
        self.defs.modules.iter().filter(|(_, file)| file.path.ends_with(".lua"))
    }

    fn should_stop(&self, problems: &Problems) -> bool {
        problems.is_full() || self.has_given_up.get() && problems.has_errors()
    }

    fn read_all<T>(
        &self,
        folder: &str,
        files: &Table<Arc<SourceFile>>,
        exports: &Exports,
        problems: &mut Problems,
        read: impl Fn(&Call, &Arc<SourceFile>) -> Result<T>,
    ) -> Table<Linked<T>> {
        let mut linked = Table::default();
        for id in files.ids() {
            let Some((module, file)) = exports.get(&module_id(folder, id)) else { continue };
            let place = returning_line(file);
            let body = self.enter(None, RULE_STEPS, &[], |call| {
                call.push_pin(module.export);
                read(call, file)
            });
            if let Some(body) = problems.note(body.map_err(|fault| fault.problem.at(place.clone()))) {
                linked.insert(
                    id,
                    Linked { module: module_id(folder, id), body, watched: module.watched.clone(), place },
                );
            }
        }
        linked
    }

    /// Runs each function of a patch file on the script that its key names.
    fn patch(&self, id: Name, exports: &mut Exports, problems: &mut Problems) {
        let Some((patch, file)) = exports.get(&id).cloned() else { return };
        let entries = self.enter(None, RULE_STEPS, &[], |call| {
            let shape =
                "a patch file returns a table such as `{ [\"base:wolf\"] = function(brain) ... end }`";
            let mut entries = vec![];
            call.push_pin(patch.export);
            call.each_entry(call.table(1).map_err(|problem| problem.help(shape))?, |key, value| {
                let function = call.function(value).map_err(|problem| problem.help(shape))?;
                entries.push((call.word(key)?.into_owned(), function));
                Ok(())
            })?;
            entries.sort_by(|a, b| a.0.cmp(&b.0));
            Ok(entries)
        });
        let scope = self.defs.scope(id.pack());
        let entries = problems.note(entries.map_err(|fault| fault.problem.at(returning_line(&file))));
        for (key, function) in
            entries.into_iter().flatten().filter(|(key, _)| !scope.is_some_and(|it| it.can_do_without(key)))
        {
            if self.should_stop(problems) {
                return;
            }
            let sorts = [
                ("brains", &self.defs.brains),
                ("actions", &self.defs.actions),
                ("rules", &self.defs.rules),
                ("generators", &self.defs.generators),
                ("views", &self.defs.views),
            ];
            let by_id =
                sorts.iter().find_map(|(folder, table)| Some(module_id(folder, table.find(&key, scope)?)));
            let is_entry =
                |id: &Name| sorts.iter().any(|(folder, _)| id.bare().starts_with(&format!("{folder}/")));
            let Some(target) = by_id.or(self.defs.modules.find(&key, scope).filter(is_entry)) else {
                let known = sorts.iter().flat_map(|(_, table)| table.ids());
                let problem = Diagnostic::new(format!(
                    "there is no brain, action, rule, generator or view `{key}` to patch"
                ));
                problems.push(problem.expected(&key, known).at(line_with(&file, &key)));
                continue;
            };
            let Some((original, _)) = exports.get(&target) else { continue };
            self.coverage.needs.borrow_mut().insert((target, id));
            let watched = patch.watched.iter().chain(&*original.watched).cloned().collect();
            let patched = self.load_frozen(id, &file, watched, |call| {
                call.push_pin(function);
                call.push_pin(original.export);
                call.call(1, 1)?;
                let forgot = || {
                    Diagnostic::new(format!("the patch of `{key}` returns nothing"))
                        .at(line_with(&file, &key))
                };
                if call.is_nil(1) { Err(forgot().help("return the changed copy")) } else { Ok(call.pin(1)) }
            });
            exports.extend(problems.note(patched).map(|patched| (target, (patched, file.clone()))));
        }
    }

    /// A handler for an event that nothing names is probably misspelt.
    fn check_events(&self, library: &Library, problems: &mut Problems) {
        let texts = self.defs.modules.iter().flat_map(|(_, file)| file.text.split(['"', '\'']));
        let texts = texts.chain(self.defs.texts_for_scripts());
        let named: FxHashSet<&str> = texts.filter(|text| library.events.contains_key(text)).collect();
        let handled = library
            .rules
            .iter()
            .flat_map(|(_, rule)| rule.body.iter().map(move |(event, _)| (rule, event.as_str())));
        let unsent = handled.filter(|(_, event)| !ENGINE_EVENTS.contains(event) && !named.contains(event));
        for (rule, event) in unsent.take(MAX_PROBLEMS) {
            let handler = format!("on_{event}");
            let place = line_with(&rule.place.file, &handler);
            let problem =
                Diagnostic::new(format!("nothing sends the event that `{handler}` handles")).at(place);
            let problem = problem.suggest(event, ENGINE_EVENTS);
            problems.push(match &problem.help {
                Some(fix) => Diagnostic::new(format!("unknown handler `{handler}`"))
                    .at(problem.place.clone())
                    .help(fix.replacen('`', "`on_", 1)),
                None => {
                    let handler_of = |event: &&str| format!("on_{event}");
                    let files = || self.lua_files().filter(|(_, file)| file.pack == rule.place.file.pack);
                    let own =
                        named.iter().filter(|event| files().any(|(_, file)| file.text.contains(**event)));
                    let near = problem.clone().if_near(&handler, named.iter().map(handler_of));
                    let listed = || problem.expected(&handler, own.chain(&ENGINE_EVENTS).map(handler_of));
                    near.unwrap_or_else(listed).warning()
                }
            });
        }
    }
}

impl Call<'_> {
    pub fn function(&self, at: Index) -> Result<Pin> {
        if self.get(at) == StackValue::Function {
            Ok(self.keep_frozen(at))
        } else {
            Err(self.expected("a function", at))
        }
    }
}

fn read_action(call: &Call, file: &Arc<SourceFile>) -> Result<ActionScript> {
    let shape = |problem: Diagnostic| {
        problem.help("an action is `{ cost = 100, run = function(world, actor) ... end }`")
    };
    let table = call.table(1).map_err(shape)?;
    call.each_entry(table, |key, _| match &*call.show(key) {
        "cost" | "run" => Ok(()),
        key => Err(Diagnostic::new(format!("unknown key `{key}`"))
            .expected(key, ["cost", "run"])
            .at(line_with(file, key))),
    })?;
    let cost = call.optional(call.push_field(table, "cost"), |call, at| call.whole(at, 0, MAX_COST));
    Ok(ActionScript {
        cost: cost.map_err(|problem| problem.within("`cost`").at(line_with(file, "cost")))?,
        run: call
            .function(call.push_field(table, "run"))
            .map_err(|problem| shape(problem.within("`run`")))?,
    })
}

fn read_rule(call: &Call, file: &Arc<SourceFile>) -> Result<RuleScript> {
    let shape = "a rule is a table of handlers, such as `{ on_turn = function(world, self) ... end }`";
    let mut handlers = vec![];
    call.each_entry(call.table(1).map_err(|problem| problem.help(shape))?, |key, value| {
        let key = call.show(key);
        if let Some(event) = key.strip_prefix("on_") {
            let handler =
                call.function(value).map_err(|problem| problem.within(&key).at(line_with(file, &key)))?;
            handlers.push((Name::new(event), handler));
            return Ok(());
        }
        // Other keys may be helpers, unless they look like a handler.
        let unknown = Diagnostic::new(format!("unknown handler `{key}`"));
        let meant = if ENGINE_EVENTS.contains(&&*key) { format!("on_{key}") } else { key.clone() };
        let unknown = unknown.if_near(&meant, ENGINE_EVENTS.map(|event| format!("on_{event}")));
        unknown.map_or(Ok(()), |unknown| Err(unknown.at(line_with(file, &key))))
    })?;
    Ok(handlers)
}

fn module_id(folder: &str, id: Name) -> Name {
    Name::new(&format!("{}:{folder}/{}", id.pack(), id.bare()))
}

fn returning_line(file: &Arc<SourceFile>) -> Place {
    Place::line(
        file,
        file.text.lines().position(|line| line.starts_with("return")).map_or(1, |line| line as u32 + 1),
    )
}

/// The first line of code that has this text. Lua does not record where a table's keys were written.
pub fn line_with(file: &Arc<SourceFile>, text: &str) -> Place {
    let has_it = |line: &str| line.split("--").next().is_some_and(|code| code.contains(text));
    file.text
        .lines()
        .position(has_it)
        .map_or_else(|| returning_line(file), |line| Place::line(file, line as u32 + 1))
}
