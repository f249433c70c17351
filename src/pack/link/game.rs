use super::Linker;
use crate::defs::{GameDef, Name, Side, Text};
use crate::diagnostic::Diagnostic;
use crate::grid::Movement;
use crate::pack::Section;
use crate::pack::catalog::Definition;
use crate::pack::spec::{self, Ref};

impl Linker<'_> {
    pub(super) fn game(&mut self, id: Name, definition: &Definition, spec: spec::GameSpec) {
        let movement = match spec.movement {
            Some(ways) if ways.value == 4 => Movement::Four,
            Some(ways) if ways.value != 8 => {
                self.report(
                    ways.origin,
                    Diagnostic::new(format!("`movement` must be 4 or 8, not {}", ways.value)),
                );
                Movement::Eight
            }
            _ => Movement::Eight,
        };
        if spec.start.is_none() {
            let problem = Diagnostic::new(format!("the game `{id}` has no `start`"));
            self.report(definition.origin, problem.help("name its first level"));
        }
        let player = spec.player.and_then(|player| self.refer(Section::Actors, &player));
        let rules = self.rules(&spec.rules);
        let views = self.scripts("view", |defs| &defs.views, &spec.views);
        let font = self.font(spec.font.as_ref());
        let keys = spec
            .keys
            .into_iter()
            .filter_map(|(key, binding)| self.key(&key).zip(self.binding(&key, binding)))
            .collect();
        let sides = spec.sides.into_iter().map(|(team, side)| self.side(team, side)).collect();
        let Some(start) = spec.start.and_then(|start| self.refer(Section::Levels, &start)) else { return };
        self.used_tags.extend(spec.phases.iter().cloned());
        let mut game = GameDef {
            description: spec.description.map(Text::from),
            start,
            player,
            order: spec.order.unwrap_or_default(),
            phases: spec.phases.iter().map(|tag| Name::new(&tag.value)).collect(),
            movement,
            presets: Default::default(),
            params: spec.params.iter().map(|(name, value)| (name.as_str().into(), value.fact())).collect(),
            rules,
            views,
            font,
            keys,
            labels: spec
                .labels
                .iter()
                .filter_map(|stat| self.found(stat, |it, stat| it.defs.stat(stat)))
                .collect(),
            danger: spec.danger.filter(|tag| tag.value != "enemy").map(|tag| self.used_tag(tag)),
            tick_rate: spec.tick_rate.map(|rate| rate.0 as u32),
            is_under_way: false,
            hud: spec.hud.into_iter().map(|name| (name.value.into(), self.place(name.origin))).collect(),
            relations: (spec.relations.into_iter())
                .map(|(who, others)| {
                    (who.into(), others.into_iter().map(|(whom, it)| (whom.into(), it)).collect())
                })
                .collect(),
            sides,
        };
        self.presets(&mut game, spec.presets);
        self.defs.games.insert(id, game);
    }

    fn side(&mut self, team: Ref, spec: spec::SideSpec) -> (Text, Side) {
        if team.value.is_empty() || team.value.starts_with('-') || team.value.contains('=') {
            let problem = Diagnostic::new(format!("`{}` cannot be a side's name", team.value));
            self.report(
                team.origin,
                problem.help(
                    "it is used in `--side NAME=BRAIN`, so it cannot be empty, start with `-` or contain `=`",
                ),
            );
        }
        let actions = spec.actions.map(|names| names.iter().filter_map(|name| self.action(name)).collect());
        let steps = spec.steps.map(|steps| steps.0 as u32);
        (team.value.into(), Side { actors: spec.actors.map(|tag| self.used_tag(tag)), actions, steps })
    }
}
