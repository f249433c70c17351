use super::Linker;
use crate::defs::{Claim, Comparison, Expectation, Layout, Name, Scenario, Subject, Timing};
use crate::diagnostic::Diagnostic;
use crate::grid::Pos;
use crate::pack::catalog::Draft;
use crate::pack::spec::Ref;
use crate::pack::spec::scenario::{self as spec, When};
use crate::pack::{At, Data, Node, Section, Whole};

const DEFAULT_TURNS: u32 = 10;
const MAX_SEEDS: u64 = 100_000;

impl Linker<'_> {
    pub(super) fn scenario(&mut self, Draft { title, id, node, params, has_views }: &Draft) {
        let Some(spec) = self.catalog.files.read::<spec::ScenarioSpec>(node, self.problems) else { return };
        // A drawn map that does not show the player has none.
        if let Some(Layout::Drawn(drawing)) = self.defs.levels.get(*id).map(|level| &level.layout)
            && !drawing.cells.iter().any(|&cell| drawing.legend[usize::from(cell)].player)
            && let Some(game) = self.defs.games.get_mut(*id)
        {
            // Views that were written for a game with a player may count on one.
            let is_about_views = *has_views || spec.expect.iter().any(|it| it.value.screen.is_some());
            if game.player.take().is_some() && !is_about_views {
                game.views.clear();
            }
        }
        self.defs.games.get_mut(*id).into_iter().for_each(|game| game.is_under_way = spec.under_way);
        // What a scenario says outranks its game's presets, as `--set` does.
        let has_level = self.defs.levels.contains(*id) || spec.level.is_some();
        let presets = self.defs.games.get_mut(*id).into_iter().flat_map(|game| game.presets.values_mut());
        for preset in presets.flat_map(|presets| presets.values_mut()) {
            preset.start = preset.start.filter(|_| !has_level);
            preset.params.retain(|name, _| !params.iter().any(|own| *own.text() == **name));
        }
        if let Some(level) = spec.level.as_ref().filter(|_| self.defs.levels.contains(*id)) {
            let problem =
                Diagnostic::new("this scenario has a level of its own, so `level` would be ignored");
            self.report(
                level.origin,
                problem.help("remove either this, or its `map`, `size` or `generator`").tolerable(),
            );
        }
        self.warn_of_new_params(*id, params);
        let has_own_start = has_level || spec.seeds.is_some();
        let seeds = spec.seeds.map_or(1..=1, |seeds| seeds.0.0);
        let mut report = |is_wrong: bool, what: &str| {
            if is_wrong {
                self.problems.push(self.catalog.files.problem(title.origin, format!("this scenario {what}")));
            }
        };
        report(
            node.get("expect").is_none_or(|list| list.items().is_empty()),
            "expects nothing: give it an `expect` list",
        );
        report(seeds.end() - seeds.start() >= MAX_SEEDS, &format!("is past the limit of {MAX_SEEDS} seeds"));
        report(
            spec.state.is_some() && has_own_start,
            "has a `state`, which already includes a map and a seed",
        );
        report(spec.autoplay && !spec.keys.is_empty(), "has both `keys` and `autoplay`");
        report(
            !spec.keys.is_empty() && self.defs.games.get(*id).is_some_and(|game| game.player.is_none()),
            "has `keys` but no player",
        );

        let expectations: Vec<_> =
            spec.expect.into_iter().map(|expectation| self.expectation(expectation)).collect();
        let deadline = |it: &Expectation| {
            if let Timing::Within(turn) | Timing::InTurn(turn) = it.timing { Some(turn) } else { None }
        };
        let needed = expectations.iter().filter_map(deadline).max();
        self.defs.scenarios.push(Scenario {
            title: title.text().into(),
            place: self.place(title.origin),
            game: *id,
            seeds,
            turns: spec
                .turns
                .map(|turns| turns.0 as u32)
                .or(spec.keys.is_empty().then(|| needed.unwrap_or(0).max(DEFAULT_TURNS))),
            keys: spec.keys,
            autoplay: spec.autoplay,
            state: spec.state.map(|state| (state.value, self.place(state.origin))),
            setup: spec.setup.map(|setup| (setup.value, self.place(setup.origin))),
            expectations,
        });
    }

    /// A param that a scenario adds to its game is probably misspelt, unless it also brings rules that could read it.
    fn warn_of_new_params(&mut self, id: Name, params: &[Node]) {
        let basis = self.catalog.section(Section::Games)[id].ancestors.first();
        let games = basis.and_then(|&basis| self.defs.games.get(basis)).zip(self.defs.games.get(id));
        let Some((basis, _)) = games.filter(|(basis, own)| basis.rules == own.rules) else { return };
        for name in params.iter().filter(|name| !basis.params.contains_key(name.text())).take(1) {
            let problem =
                self.catalog.files.problem(name.origin, format!("its game has no param `{}`", name.text()));
            self.problems.push(problem.expected(name.text(), basis.params.keys()).warning());
        }
    }

    fn expectation(&mut self, At { origin, value: spec }: At<spec::ExpectationSpec>) -> Expectation {
        let pos = |(x, y): (Whole<_, _>, Whole<_, _>)| Pos::new(x.0, y.0);
        let comparison = |value: &Data| Comparison::new(value.fact());
        let is_event =
            spec.chose.is_some() || spec.did.is_some() || spec.message.is_some() || spec.asks.is_some();
        let is_stray_fact = spec.fact.is_some() && spec.remembers.is_none();

        let mut claims: Vec<Claim> = spec.at.map(pos).map(Claim::At).into_iter().collect();
        claims.extend(spec.on.map(|tag| Claim::On(self.used_tag(tag))));
        claims.extend(
            spec.distance.iter().map(|(other, far)| Claim::Distance(self.subject(other), comparison(far))),
        );
        claims.extend(spec.chose.map(Claim::Chose));
        claims.extend(spec.did.and_then(|action| self.action(&action)).map(Claim::Did));
        claims.extend(
            spec.remembers.map(|bucket| Claim::Remembers(bucket, spec.fact.as_ref().map(Data::fact))),
        );
        claims.extend(spec.carries.map(|tag| Claim::Carries(self.used_tag(tag))));
        for (stat, value) in &spec.stats {
            claims.extend(
                self.found(stat, |it, stat| it.defs.stat(stat))
                    .map(|stat| Claim::Stat(stat, comparison(value))),
            );
        }
        claims.extend(spec.count.map(|count| Claim::Count(comparison(&count))));
        claims.extend(spec.message.map(Claim::Message));
        claims.extend(spec.screen.map(Claim::Screen));
        claims.extend(spec.asks.map(Claim::Asks));
        claims.extend(spec.outcome.map(Claim::Outcome));
        claims.extend(spec.tile.into_iter().map(|(tag, at)| Claim::Tile(pos(at), self.used_tag(tag))));
        claims
            .extend(spec.metrics.iter().map(|(name, value)| Claim::Metric(name.clone(), comparison(value))));
        claims.extend(spec.lua.map(Claim::Lua));

        let timing = match (spec.when, spec.within, spec.turn) {
            (None, Some(turns), None) => Some(Timing::Within(turns.0 as u32)),
            (None, None, Some(turn)) => Some(Timing::InTurn(turn.0 as u32)),
            (None, None, None) => Some(if is_event { Timing::Ever } else { Timing::AtEnd }),
            (Some(When::End), None, None) => Some(Timing::AtEnd),
            (Some(When::Ever), None, None) => Some(Timing::Ever),
            (Some(When::Always), None, None) => Some(Timing::Always),
            (Some(When::Never), None, None) => Some(Timing::Never),
            _ => None,
        };
        let share = spec.share.map_or(1.0, |share| share.value);
        for (is_wrong, what) in [
            (timing.is_none(), "give only one of `when`, `within` and `turn`"),
            (claims.is_empty() && spec.actor.is_none(), "this expectation has nothing to check"),
            (is_stray_fact, "`fact` needs `remembers`, to say which bucket"),
            (share <= 0.0 || share > 1.0, "`share` must be above 0 and at most 1, such as 0.9"),
        ] {
            if is_wrong {
                self.report(origin, Diagnostic::new(what));
            }
        }
        let subject = spec.actor.map_or(Subject::Anyone, |actor| self.subject(&actor));
        Expectation {
            place: self.place(origin),
            subject,
            claims,
            timing: timing.unwrap_or(Timing::AtEnd),
            share,
        }
    }

    fn subject(&mut self, name: &Ref) -> Subject {
        match name.value.parse() {
            Ok(id) => Subject::Id(id),
            Err(_) if name.value == "player" => Subject::Player,
            Err(_) => Subject::Tag(self.used_tag(name.clone())),
        }
    }
}
