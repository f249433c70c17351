import copy
import pickle

import gymnasium
import numpy as np
import pytest
from conftest import GEMS, command, make_pack
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

import wyrmind

PARTS = ["grid", "me", "things", "items", "fields", "question", "action_mask", "text"]
# An agent may give an action what no brain would. That is a warning, and is tested apart.
INFERRED = "ignore:.*an agent tried:RuntimeWarning"


@pytest.mark.filterwarnings("error", INFERRED)
@pytest.mark.parametrize("game", wyrmind.games())
def test_gymnasium_accepts_every_bundled_game(game):
    check_env(gymnasium.make("wyrmind.gym:wyrmind/Game-v0", game=game).unwrapped)


# Which actors a game starts with can depend on its seed.
@pytest.mark.filterwarnings("error", INFERRED, "ignore:No agents present but not all possible_agents")
@pytest.mark.parametrize("game", wyrmind.games())
def test_pettingzoo_accepts_every_bundled_game(game):
    parallel_api_test(wyrmind.pettingzoo.parallel_env(game, max_steps=6), num_cycles=10)
    parallel_seed_test(lambda: wyrmind.pettingzoo.parallel_env(game, max_steps=3), num_cycles=3)


@pytest.mark.filterwarnings(INFERRED)
@pytest.mark.parametrize("game", wyrmind.games())
def test_random_play_stays_in_its_spaces_and_replays_exactly(game):
    env = wyrmind.gym.Env(game, observe=PARTS, max_steps=40)
    env.action_space.seed(1)
    seen, is_done = env.reset(seed=5)[0], False
    while not is_done:
        assert list(env.choices()) == np.flatnonzero(seen["action_mask"]).tolist()
        seen, _, terminated, truncated, _ = env.step(env.action_space.sample(seen["action_mask"]))
        assert seen in env.observation_space
        is_done = terminated or truncated
    env.record("episode.rec")
    assert env.game.hash in command("replay", "episode.rec")


def test_rewards_are_a_metrics_change_and_the_outcome():
    env = wyrmind.gym.Env("gems", GEMS, {"spider.speed": 0}, reward={"gems": 2, "outcome": 1})
    env.reset(seed=1)
    steps = [env.step(env.names.actions.index("move east")) for _ in range(5)]
    assert [step[1:3] for step in steps] == [(0, False), (0, False), (2, False), (0, False), (-1, True)]
    assert steps[-1][4]["outcome"] == "died"
    with pytest.raises(wyrmind.Error, match="reset"):
        env.step(0)


def test_text_holds_what_is_sensed_and_the_question():
    rule = """return {
      on_start = function(world) world:ask("go", { title = "Où?", options = { { "North" } } }) end,
      on_go = function(world, player, way) world:say("You go " .. way) end,
    }"""
    actors = {"a": "sight: 5", "b": "name: bat", "c": "name: cat"}
    pack = make_pack("b@#c", actors, "player: a, rules: [r]", rules_r=rule)
    env = wyrmind.gym.Env("demo", pack, observe="text")
    text = env.reset()[0]["text"]
    assert [word in text for word in ("ba#", "bat", "Où?", "Option 0: North", "cat")] == [1, 1, 1, 1, 0]
    assert "Message: You go North" in env.step(env.names.actions.index("answer 0"))[0]["text"]


def test_a_mistake_in_a_step_is_an_exception_or_a_warning():
    pack = make_pack("@b", {"a": "", "b": "brain: b"}, "player: a", brains_b=BREAKS_IN_TURN_2)
    with pytest.raises(wyrmind.ScriptError, match=r"b\.lua:1"):
        play(wyrmind.gym.Env("demo", pack), [0, 0])
    with pytest.warns(RuntimeWarning, match=r"b\.lua:1"):
        play(wyrmind.gym.Env("demo", pack, strict=False), [0, 0])
    with pytest.raises(wyrmind.ScriptError, match=r"b\.lua:1"):
        play(wyrmind.gym.VectorEnv("demo", 2, pack), [[0, 0]] * 2)


BREAKS_IN_TURN_2 = "return function(me) if me.turn == 2 then error('oops') end end"


def play(env, actions, seed=1):
    env.reset(seed=seed)
    return [env.step(action) for action in actions]


def test_a_copy_goes_on_alike_and_a_pickle_starts_alike():
    env = wyrmind.gym.Env("dungeon")
    first = play(env, [1, 2, 3])
    assert data_equivalence(copy.deepcopy(env).step(4)[0], env.step(4)[0])
    assert data_equivalence(play(pickle.loads(pickle.dumps(env)), [1, 2, 3])[-1], first[-1])


def test_agents_are_chosen_born_and_lost():
    env = wyrmind.pettingzoo.parallel_env("wolf_sheep", params={"initial_wolves": 3}, agents="wolf")
    env.reset(seed=1)
    assert env.agents == env.possible_agents == ["wolf_0", "wolf_1", "wolf_2"]
    lost = []
    while env.agents:
        _, rewards, terminated, _, _ = env.step(dict.fromkeys(env.agents, 0))
        lost += [(agent, rewards[agent]) for agent in terminated if terminated[agent]]
        if env.game.turn == 5:
            env.game.evaluate("world:spawn('wolf', pos(1, 1))")
        if env.game.turn == 8:
            env.game.evaluate("for _, wolf in ipairs(world:all('wolf')) do world:remove(wolf) end")
    assert len(lost) >= 4
    assert sorted(lost) == sorted((agent, -1) for agent in env.possible_agents)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_vector_plays_as_gymnasiums_own_would(threads):
    options = {"game": "gems", "packs": GEMS, "reward": "gems", "max_steps": 4, "observe": PARTS}
    actions = np.random.default_rng(1).integers(5, size=(5, 7))
    ours = wyrmind.gym.VectorEnv(num_envs=7, threads=threads, **options)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: wyrmind.gym.Env(**options)] * 7)
    steps = play(ours, actions)
    for own, other in zip(steps[:4], play(theirs, actions[:4]), strict=True):
        assert data_equivalence(own[:4], other[:4])
    assert steps[3][3].all()
    assert steps[4][4]["turn"].tolist() == [1] * 7
    assert steps[4][0] in ours.observation_space
    ours.record(6, "episode.rec")
    assert "verified: turn 1," in command("replay", "episode.rec")
    ours.close()
    with pytest.raises(wyrmind.Error, match="closed"):
        ours.reset()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"agent": "tnak"}, wyrmind.Error, "did you mean `tank`"),
        ({"reward": "red_tank"}, wyrmind.Error, "did you mean `red_tanks`"),
        ({"observe": "grdi"}, wyrmind.Error, "did you mean `grid`"),
        ({"actions": ["fier"]}, wyrmind.Error, "did you mean `fire`"),
        ({"radius": 10**6}, wyrmind.Error, "at most"),
        ({"slots": "many"}, TypeError, "`slots`"),
        ({"max_step": 1}, TypeError, "max_steps"),
        ({"render_mode": "human"}, ValueError, "ansi"),
    ],
)
def test_a_wrong_option_is_explained(options, error, words):
    with pytest.raises(error, match=words):
        wyrmind.gym.Env("tanks", **options)


def test_a_wrong_action_is_refused():
    with pytest.raises(wyrmind.Error, match="no action 99"):
        play(wyrmind.gym.Env("tanks"), [99])
    with pytest.raises(wyrmind.Error, match="2 games were given 1 actions"):
        play(wyrmind.gym.VectorEnv("tanks", 2), [[0]])
    with pytest.raises(wyrmind.Error, match="was given no action"):
        play(wyrmind.pettingzoo.parallel_env("tanks"), [{"red_tank_0": 0}])
