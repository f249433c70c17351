//! The packs `life` and `austen`.

use std::collections::BTreeSet;

use wyrmind::defs::{Fact, Name};
use wyrmind::pack::Location;
use wyrmind::session::{LoadedPacks, Session};

use crate::support::{Play, assert_has, pack, wyrmind};

/// The game `demo:game` of this content, which may use a bundled pack.
fn upon(id: &'static str, content: &str, rule: &str) -> Play {
    let manifest = format!("{{ id: demo, version: 0.1.0, api: 1, depends: {{ {id}: '*' }} }}");
    let demo =
        pack(&[("pack.yaml", &manifest), ("content/it.yaml", content), ("scripts/rules/it.lua", rule)]);
    let packs = [Location::Bundled("base").open(), Location::Bundled(id).open(), demo];
    Play::new(LoadedPacks::build(packs.map(Result::unwrap).into()).unwrap(), "demo:game", 1)
}

fn bundled(id: &'static str, seed: u64, params: &[(&str, &str)]) -> Play {
    let packs = ["base", id].map(|id| Location::Bundled(id).open().unwrap());
    let params = params.iter().map(|&(name, value)| (name.into(), Fact::Text(value.into()))).collect();
    let game = Name::new(&format!("{id}:{id}"));
    Play {
        session: Session::start(LoadedPacks::build(packs.into()).unwrap(), game, seed, params).unwrap(),
        decisions: vec![],
    }
}

fn living(play: &Play) -> BTreeSet<(i32, i32)> {
    let count = play.session.game.world().size().area() as u32;
    (1..=count).filter(|&id| play.stat(id, "alive") == Fact::Bool(true)).map(|id| play.pos(id)).collect()
}

/// The living cells, drawn in a square of four from a corner.
fn window(play: &Play, (left, top): (i32, i32)) -> String {
    let cells = living(play);
    let row =
        |y| (left..left + 4).map(|x| if cells.contains(&(x, y)) { 'o' } else { '.' }).collect::<String>();
    let drawn = (top..top + 4).map(row).collect::<Vec<_>>().join(" ");
    assert_eq!(drawn.matches('o').count(), cells.len(), "there is life outside {drawn}");
    drawn
}

#[test]
fn a_blinker_blinks_and_a_glider_glides_under_both_brains() {
    for mind in ["cases", "fsm"] {
        let mut play = bundled("life", 1, &[("mind", mind), ("pattern", "blinker")]);
        for expected in [".o.. .o.. .o.. ....", ".... ooo. .... ....", ".o.. .o.. .o.. ...."] {
            assert_eq!(window(play.turns(1), (24, 5)), expected, "{mind}");
        }
        let mut play = bundled("life", 1, &[("mind", mind), ("pattern", "glider")]);
        assert_eq!(window(&play, (24, 6)), ".o.. ..o. ooo. ....");
        for expected in
            [".... o.o. .oo. .o..", ".... ..o. o.o. .oo.", ".... .o.. ..oo .oo.", ".... ..o. ...o .ooo"]
        {
            assert_eq!(window(play.turns(1), (24, 6)), expected, "{mind}");
        }
        let world = play.session.game.world();
        assert_eq!(world.brain(world.here(1).unwrap()).unwrap().bare(), mind);
    }
}

#[test]
fn a_soup_follows_conways_rule_under_both_brains() {
    for mind in ["cases", "fsm"] {
        let mut play = bundled("life", 7, &[("mind", mind)]);
        for _ in 0..12 {
            let before = living(&play);
            let lives = |&(x, y): &(i32, i32)| {
                let square = (0..9).filter(|n| before.contains(&(x - 1 + n % 3, y - 1 + n / 3))).count();
                square == 3 || square == 4 && before.contains(&(x, y))
            };
            let size = play.session.game.world().size();
            let expected: BTreeSet<_> = size.cells().map(|at| (at.x, at.y)).filter(lives).collect();
            assert!(expected.len() > 50);
            assert_eq!(living(play.turns(1)), expected, "{mind}");
        }
    }
}

#[test]
fn the_plan_takes_the_right_step_in_every_combination_of_conditions() {
    for bits in 0..16 {
        let [engaged, present, in_church, admired] = [1, 2, 4, 8].map(|bit| bits & bit != 0);
        let content = format!(
            "
games: {{ game: {{ start: it, rules: [it] }} }}
levels:
  it:
    legend: {{ +: altar, E: {{ actor: elizabeth, tile: {} }}, d: {{ actor: darcy }}, b: {{ actor: bingley }} }}
    map: |
      +..E{}
      ...b.....",
            if in_church { "church" } else { "floor" },
            if present { "d...." } else { "....d" },
        );
        let rule = format!(
            "local society = require('austen:lib/society')
            return {{ on_start = function(world)
              local she, darcy, bingley = unpack(world:all())
              if {engaged} then society.engage(she, darcy) end
              if {admired} then she:remember('attention', bingley) end
            end }}"
        );
        let expected = match (engaged, present, in_church, admired) {
            (true, true, true, _) => "marry",
            (true, true, false, _) => "go to church",
            (true, false, ..) => "go to fiancé",
            (false, .., true) => "become engaged",
            (false, .., false) => "flirt/with",
        };
        let mut play = upon("austen", &content, &rule);
        assert_eq!(play.turns(1).choices(1), [format!("courtship/{expected}")], "{bits:04b}");
        assert_eq!(play.decisions[0].refusal, None);
    }
}

#[test]
fn the_season_ends_in_five_weddings_and_the_arranged_pair_never_flirt() {
    let mut stories = BTreeSet::new();
    for seed in 1..=4 {
        let mut play =
            Play::new(bundled("austen", seed, &[]).session.loaded().clone(), "austen:austen", seed);
        play.turns(1000);
        let steps = |name: &str| -> BTreeSet<&str> {
            let own = play.decisions.iter().filter(|decision| decision.kind.bare() == name);
            own.filter_map(|decision| Some(decision.chose.get(1)?.as_str())).collect()
        };
        for name in ["charlotte", "collins"] {
            assert!(steps(name).contains("go to fiancé") && !steps(name).contains("flirt"), "{name}");
        }
        assert!(
            steps("jane").contains("flirt")
                && steps("mary").is_empty()
                && !steps("wickham").contains("marry")
        );
        let weddings: Vec<String> =
            play.log().into_iter().filter(|line| line.contains(" marries ")).collect();
        assert_eq!(weddings.len(), 5, "{:?}", play.log());
        assert!(play.session.game.world().state.outcome.is_some());
        stories.insert(weddings);
    }
    assert!(stories.len() > 1);
}

#[test]
fn both_games_need_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    assert_has(&wyrmind(&folder, "run life --turns 2 --set pattern=glider").exits(0).out, &["population: 5"]);
    assert_has(&wyrmind(&folder, "run austen --turns 2").exits(0).out, &["It is arranged"]);
}
