//! The short ways between Lua and the engine, and the caches on them, change no result.

use crate::support::{Draft, assert_has};

const EAST: &str = "return function() return act.move(pos(1, 0)) end";

fn each_turn(map: &str, lua: &str) -> Draft {
    Draft::new(map).rule(&format!("on_turn = function(world) {lua} end"))
}

#[test]
fn a_sense_that_is_asked_twice_gives_two_lists_and_is_fresh_in_the_next_decision() {
    let brain = "return function(me)
        local first = me:see('b')
        table.clear(first)
        print(#me:see('b'), #me:see('b', 1), #me:see())
    end";
    let draft = Draft::new("cab...").thinker('a', "sight: 3", brain).thinker('b', "", EAST).actor('c', "");
    assert_eq!(draft.start().turns(4).log(), ["1 1 2", "1 0 2", "1 0 2", "0 0 1"]);
}

#[test]
fn a_brain_reads_the_stats_of_only_those_that_it_senses_now() {
    let brain = "return function(me)
        local other = me:recall('seen')[1] or me:nearest()
        me:remember('seen', other)
        print(other.hp, other['hp'], other.pos)
    end";
    let draft = Draft::new("ab...").thinker('a', "sight: 2", brain).thinker('b', "stats: { hp: 4 }", EAST);
    assert_eq!(draft.start().turns(3).log(), ["4 4 (1, 0)", "4 4 (2, 0)", "nil nil nil"]);
}

#[test]
fn a_stat_is_the_same_by_a_dot_and_by_a_key_for_every_sort_of_fact() {
    let lua = "local thing, key = world:all()[1], 'value'
        for _, value in { 1.5, -0, true, false, pos(-3, 1e6), thing, '', 'word', ('long'):rep(40) } do
            thing.value = value
            assert(thing[key] == value and thing.value == value)
            thing[key] = nil
            assert(thing.value == 7)
        end
        for _, wrong in { 0 / 0, pos(0.5, 0), pos(2e6, 0), world } do
            print((pcall(function() thing.value = wrong end)))
        end";
    let draft = each_turn("a", lua).actor('a', "stats: { value: 7 }");
    assert_eq!(draft.start().turns(1).log(), ["false"; 4]);
}

#[test]
fn many_texts_and_colours_that_come_and_go_are_never_confused() {
    let lua = "local thing = world:all()[1]
        for n = 1, 3000 do
            local word, color = `w{n % 700}`, ('#%06x'):format(n)
            thing.word, thing.color = word, color
            assert(thing.word == word and thing.word == word and thing.word == word and thing.color == color)
        end
        print('done')";
    assert_eq!(each_turn("a", lua).actor('a', "stats: { word: w }").start().turns(2).log(), ["done"; 2]);
}

#[test]
fn a_list_from_the_engine_has_the_length_of_one_that_grew_when_it_gets_a_hole() {
    let lua = "for hole = 1, 5 do
            local given, grown = world:all('a'), {}
            for nth = 1, 5 do grown[nth] = nth end
            given[hole], grown[hole] = nil, nil
            print(#given == #grown)
        end";
    assert_eq!(each_turn("aaaaa", lua).actor('a', "").start().turns(1).log(), ["true"; 5]);
}

#[test]
fn each_of_many_amounts_keeps_its_own_values() {
    let lua = "for n = 20, 1, -1 do
            world:set_amount(`é{n}`, pos(0, 0), n)
            for m = n, 20 do assert(world:amount(`é{m}`, pos(0, 0)) == m) end
        end
        print(world:amount('é0', pos(0, 0)))";
    assert_eq!(each_turn(".", lua).start().turns(1).log(), ["0"]);
}

#[test]
fn a_loop_of_reads_and_writes_still_runs_out_of_steps() {
    let lua = "local thing = world:all()[1] while true do thing.hp = thing.hp + 1 end";
    let errors = each_turn("a", lua).actor('a', "stats: { hp: 0 }").start().errors_in(1);
    assert_has(&errors, &["past the limit of"]);
}
