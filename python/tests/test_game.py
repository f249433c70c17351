import copy
import gc
import json
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from conftest import command, make_pack

import wyrmind

EASTWARD = "return function() return act.move(pos(1, 0)) end"


def test_a_game_is_the_one_that_the_command_plays():
    params = {"initial_wolves": np.int64(9), "wolf_fertility": 1e-5, "wolf.speed": 200}
    game = wyrmind.Game("wolf_sheep", seed=7, params=params).advance(12)
    flags = [f"--set={name}={value}" for name, value in params.items()]
    ran = json.loads(command("run", "wolf_sheep", "--seed=7", "--turns=12", "--json", *flags))
    assert (game.hash, game.turn, game.metrics) == (ran["hash"], 12, ran["metrics"])
    assert game.hash != wyrmind.Game("wolf_sheep", seed=7, params={"initial_wolves": 9}).advance(12).hash
    assert game.hash == wyrmind.Game("wolf_sheep").restart(7, params).advance(12).hash


def test_params_may_be_lists_and_truths():
    assert wyrmind.Game("dungeon", params={"kit": ("bow", "gold")}).params["kit"] == ["bow", "gold"]
    assert wyrmind.Game("tanks", params={"fog": True, "map": "river"}).params["fog"] is True


def test_forks_saves_and_rewinds_agree():
    game = wyrmind.Game("dungeon", seed=3).advance(10)
    game.save("a.save")
    twins = [game.fork(), copy.deepcopy(game), wyrmind.Game.load(Path("a.save"))]
    middle, end = game.hash, game.advance(10).hash
    assert [twin.hash for twin in twins] == [middle] * 3
    assert [twin.advance(10).hash for twin in twins] == [end] * 3
    game.rewind(10)
    assert game.hash == middle


def test_a_fork_or_a_running_game_takes_other_params_and_its_vars_are_data():
    rule = """return {
      on_start = function(world) world.vars.rates = {} end,
      on_turn = function(world) table.insert(world.vars.rates, world.params.rate) end,
    }"""
    pack = make_pack("a.", {"a": ""}, "params: { rate: 0.1234567891 }, rules: [log]", rules_log=rule)
    game = wyrmind.Game("demo", packs=pack).advance()
    fork = game.fork({"rate": 2})
    game.set_params({"rate": 3})
    assert fork.advance().vars["rates"] == [0.1234567891, 2]
    assert game.advance().vars["rates"] == [0.1234567891, 3]
    with pytest.raises(TypeError):
        game.params["rate"] = 4
    with pytest.raises(wyrmind.Error, match="turns 1 to 2, not 0"):
        fork.rewind(0)
    with pytest.raises(wyrmind.Error, match="packs="):
        wyrmind.Game("demo")


def test_things_are_a_table_and_fields_are_arrays():
    rule = "return { on_turn = function(world) world:set_amount('scent', pos(2, 0), 1.5) end }"
    actors = {"a": "brain: a, team: red, stats: { hp: 3, x: 9 }", "b": ""}
    pack = make_pack("a.# .b.", actors, "rules: [r]", brains_a=EASTWARD, rules_r=rule)
    game = wyrmind.Game("demo", packs=pack).advance()
    table = pd.DataFrame(game.things()).set_index("name")
    assert table.loc["a", ["turn", "x", "y", "team", "hp", "stat_x"]].tolist() == [1, 1, 0, "red", 3, 9]
    assert np.isnan(table.hp["b"])
    assert game.things("b") == [game.thing(table.id["b"])]
    assert game.field("scent").tolist() == [[0, 0, 1.5], [0, 0, 0]]
    assert game.tiles("solid").tolist() == [[False, False, True], [False] * 3]


def test_a_notebook_shows_a_picture_in_which_a_glyph_stays_text():
    game = wyrmind.Game("demo", packs=[make_pack("a.", {"a": "glyph: '<'"})])
    assert "<" in "".join(ElementTree.fromstring(game._repr_svg_()).itertext())
    assert (str(game), game.pixels().shape) == ("<.", (8, 16, 3))


def test_a_scripts_mistake_is_an_exception_with_its_file_and_line():
    brain = "return function(me)\n  if me.turn == 3 then return me.nothing.at_all end\nend"
    pack = make_pack("a.", {"a": "brain: a"}, brains_a=brain)
    game = wyrmind.Game("demo", packs=pack)
    with pytest.raises(wyrmind.ScriptError, match=r"a\.lua:2") as caught:
        game.advance(10)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (Path(error.file), error.line, game.turn) == (pack.resolve() / "scripts/brains/a.lua", 2, 3)
    assert game.advance(2).turn == 5
    assert [error.line for error in wyrmind.Game("demo", packs=pack, strict=False).advance(9).errors] == [2]


def test_a_reload_finds_the_pack_from_another_folder():
    brain = make_pack("a..", {"a": "brain: a"}, brains_a=EASTWARD).resolve() / "scripts/brains/a.lua"
    game = wyrmind.Game("demo", packs="demo")
    os.chdir(brain.parent)
    brain.write_text("return function(")
    with pytest.raises(wyrmind.ScriptError):
        game.reload()
    brain.write_text("return function() return act.wait() end")
    assert (game.reload(), game.advance().map) == (True, ["a.."])


def test_controlled_actors_take_actions_words_and_arguments():
    push = "return { run = function(world, actor, other, step) world:place(other, other.pos + step) end }"
    pack = make_pack("a.. b..", {"a": "brain: a", "b": ""}, brains_a=EASTWARD, actions_push=push)
    game = wyrmind.Game("demo", packs=pack)
    game.control([1])
    assert game.advance(5).awaited == [1]
    assert [(str(it), it.args) for it in game.actions(1)[:2]] == [("wait", []), ("move east", [(1, 0)])]
    game.submit({1: game.action("push", game.senses(1)["sees"][0], (2, 0))})
    game.advance().submit("move south")
    assert game.map == ["...", "a.b"]
    game.control([])
    assert game.advance().decision(1)["args"] == [[1, 0]]
    assert "move" in game.why(1)


@pytest.mark.parametrize(
    ("misuse", "error", "words"),
    [
        (lambda game: wyrmind.Game("dunegon"), wyrmind.Error, "dungeon"),
        (lambda game: wyrmind.Game("life", packs="nowhere"), wyrmind.Error, "no pack at nowhere"),
        (lambda game: wyrmind.Game("life", params={"densty": 1}), wyrmind.Error, "did you mean"),
        (lambda game: wyrmind.Game("life", params={"density": np.nan}), ValueError, "finite"),
        (lambda game: wyrmind.Game("life", params=[1]), TypeError, "dict"),
        (lambda game: game.advance(-1), ValueError, "rewind"),
        (lambda game: game.field("scnet"), wyrmind.Error, "unknown field"),
        (lambda game: game.things("tnak"), wyrmind.Error, "did you mean `tank`"),
        (lambda game: game.submit("fire"), wyrmind.Error, "waiting for nobody"),
        (lambda game: game.submit({game.player: "fier"}), wyrmind.Error, "did you mean `fire`"),
        (lambda game: game.senses(10**6), wyrmind.Error, "no actor"),
        (lambda game: game.action("move", (2**31 - 1, 0)), wyrmind.Error, "beyond"),
    ],
)
def test_misuse_is_explained(misuse, error, words):
    with pytest.raises(error, match=words):
        misuse(wyrmind.Game("tanks"))


def test_a_game_and_its_forks_are_used_and_dropped_on_any_thread():
    game = wyrmind.Game("wolf_sheep").advance(2)
    with ThreadPoolExecutor(4) as pool:
        forks = list(pool.map(lambda _: game.fork(), range(8)))
        hashes = set(pool.map(lambda fork: fork.advance(5).hash, forks))
        pool.submit(forks.clear).result()
    gc.collect()
    assert hashes == {game.advance(5).hash}


def test_deep_scripts_fail_cleanly_on_a_thread_with_a_small_stack():
    brain = "local function f() string.gsub('a', 'a', f) end return function() f() end"
    game = wyrmind.Game("demo", packs=make_pack("a", {"a": "brain: a"}, brains_a=brain))
    usual = threading.stack_size(64 * 1024)
    try:
        with ThreadPoolExecutor(1) as pool, pytest.raises(wyrmind.ScriptError):
            pool.submit(game.advance).result()
    finally:
        threading.stack_size(usual)


def test_ctrl_c_stops_a_long_run():
    game = wyrmind.Game("demo", packs=make_pack("a.", {"a": "brain: a"}, brains_a=EASTWARD))
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        game.advance(10**9)
    assert 0 < game.turn < 10**9
