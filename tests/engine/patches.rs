//! `with`, `without`, and packs that change another's brain.

use wyrmind::pack::PackRegistry;
use wyrmind::session::LoadedPacks;

use crate::minds::{chooses, mind};
use crate::support::{Draft, Play, assert_has, folder};

const STEPS: &str = "ai.sequence { { 'a', run = wait }, { 'b', run = wait } }";

#[test]
fn with_replaces_or_inserts_and_without_drops() {
    for (change, expected) in [
        ("with { 'c', run = wait }", "a b c a"),
        ("with({ 'c', run = wait }, 'b')", "a c b a"),
        ("with { 'a', run = ai.brp { { 'new', run = wait } } }", "a/new b a/new"),
        ("without('a')", "b b"),
        ("without('a'):without('b')", "wait"),
    ] {
        chooses(&format!("({STEPS}):{change}"), expected);
    }
    chooses("ai.brp { goal = on(2) }:with { 'a', every = 3, run = wait }", "a wait wait a");
    chooses("ai.fsm { { 'a', run = wait, to = { { 'b' } } }, { 'b', run = wait } }:without('b')", "a a");
}

#[test]
fn both_leave_the_original_alone() {
    let body = format!("local node = {STEPS} node:with {{ 'c', run = wait }} node:without('a') return node");
    chooses(&format!("(function() {body} end)()"), "a b a");
}

#[test]
fn a_name_that_is_not_there_is_an_error() {
    for change in ["without('bb')", "with({ 'c', run = wait }, 'bb')"] {
        let problems = mind(&format!("local node = {STEPS}\nreturn node:{change}")).build().err().unwrap();
        assert_has(&problems.to_string(), &["a.lua:2", "no option `bb`"]);
    }
}

/// The options that base's wolf weighs when it is alone, once each pack has put one before `prowl`.
fn wolf_under(packs: &[(&str, &str)]) -> Vec<String> {
    let game = Draft::new("w.").mark('w', "{ actor: wolf }").on_disk();
    let patches = packs.iter().map(|(id, depends)| {
        let manifest = format!("{{ id: {id}, version: 0.1.0, api: 1, depends: {{ {depends} }} }}");
        let option = format!("{{ '{id}', run = function() print('{id}') end }}");
        let patch =
            format!("return {{ ['base:wolf'] = function(brain) return brain:with({option}, 'prowl') end }}");
        folder(&[("pack.yaml", &manifest), ("scripts/patches/wolf.lua", &patch)])
    });
    let (folders, mut registry) = (Vec::from_iter(patches.chain([game])), PackRegistry::bundled());
    folders.iter().for_each(|folder| registry.add(folder.path()).unwrap());
    let mut play = Play::new(LoadedPacks::build(registry.load(None).unwrap()).unwrap(), "demo:game", 1);
    assert_eq!(play.turns(1).choices(1), ["prowl"]);
    play.log()
}

#[test]
fn patches_compose_in_dependency_order_and_then_by_id() {
    assert_eq!(wolf_under(&[("howl", ""), ("dig", "")]), ["dig", "howl"]);
    assert_eq!(wolf_under(&[("dig", ""), ("howl", "")]), ["dig", "howl"]);
    assert_eq!(wolf_under(&[("dig", "howl: '*'"), ("howl", ""), ("zoom", "")]), ["howl", "dig", "zoom"]);
}

fn patched(patch: &str) -> Draft {
    Draft::new("w.").mark('w', "{ actor: wolf }").script("patches/wolf", patch)
}

#[test]
fn a_patch_can_wrap_a_brain_in_a_function() {
    let patch =
        "return { wolf = function(brain) return function(me) return me.turn > 1 and brain(me) end end }";
    assert_eq!(patched(patch).start().turns(2).choices(1), ["wait", "prowl"]);
}

#[test]
fn a_patch_keeps_no_state() {
    let patch = "return { wolf = function(brain) local n = 0
        return brain:with({ 'count', run = function() n = n + 1 end }, 'prowl') end }";
    assert_has(&patched(patch).start().errors_in(1), &["patches/wolf.lua:2", "frozen"]);
}

#[test]
fn a_wrong_patch_gives_its_line() {
    for (patch, cause) in [
        ("{ ['base:wolff'] = function(brain) return brain end }", "base:wolf`"),
        ("{ wolf = function(brain) brain:without('flee') end }", "returns nothing"),
        ("{ wolf = function(brain) return brain:without('fly') end }", "no option `fly`"),
        ("{ wolf = function() return 3 end }", "a function or a node"),
        ("{ wolf = 3 }", "a function"),
        ("function(brain) return brain end", "a patch file returns a table"),
    ] {
        let problems = patched(&format!("\nreturn {patch}")).build().err().expect(patch).to_string();
        assert_has(&problems, &["patches/wolf.lua:2", cause]);
    }
}
