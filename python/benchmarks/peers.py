"""Steps in a CPU second beside Griddly and NLE, with random actions, observations and resets.

    pip install griddly nle && python python/benchmarks/peers.py [SECONDS]

Each contestant is stepped from Python, one game at a time unless it says otherwise, with actions that are
uniform over its whole action space. They take turns, five times, and the medians are shown.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import wyrmind.gym

HERE = Path(__file__).parent
GEMS: dict[str, Any] = {
    "game": "gems",
    "packs": HERE.parent / "examples" / "gems",
    "reward": {"gems": 1, "outcome": 1},
    "radius": 3,
    "max_steps": 100,
}
# As NLE's own tasks have it.
DUNGEON: dict[str, Any] = {"game": "dungeon", "reward": {"gold": 1, "outcome": 1}, "max_steps": 5000}
NLE_TIME = 20
RUNS, CHUNK, VECTOR = 5, 1000, 64


@dataclass
class Tally:
    steps: int = 0
    episodes: int = 0
    reward: float = 0
    turns: int = 0


Player = Callable[[Tally], None]
rng = np.random.default_rng(1)


def alone(
    env: Any, clock: Callable[[Any], int] | None = None, pick: Callable[[Any, int], int] | None = None
) -> Player:
    """Plays an environment of Gymnasium's, or of the older Gym's with its one flag for the end.

    `clock` reads the game's turn from a step's result. Without one, each step is a turn.
    """
    count, seen, turn = env.action_space.n, env.reset(), 1

    def play(tally: Tally) -> None:
        nonlocal seen, turn
        for action in rng.integers(count if pick is None else 2**30, size=CHUNK).tolist():
            seen = env.step(action if pick is None else pick(seen[0], action))
            tally.reward += seen[1]
            if clock and (now := clock(seen)) > turn:
                tally.turns, turn = tally.turns + now - turn, now
            if seen[2] or seen[3] is True:
                tally.episodes += 1
                seen, turn = env.reset(), 1
        tally.steps += CHUNK
        tally.turns += 0 if clock else CHUNK

    return play


def legal(seen: Any, chance: int) -> int:
    numbers = seen["action_mask"].nonzero()[0]
    return int(numbers[chance % len(numbers)])


def together(envs: wyrmind.gym.VectorEnv) -> Player:
    turns = envs.reset(seed=1)[1]["turn"].astype(np.int64)

    def play(tally: Tally) -> None:
        for actions in rng.integers(len(envs.names.actions), size=(CHUNK // 20, VECTOR)):
            _, rewards, terminated, truncated, infos = envs.step(actions)
            tally.turns += int(np.maximum(infos["turn"] - turns, 0).sum())
            turns[:] = infos["turn"]
            ended = np.count_nonzero(terminated | truncated)
            # The step that follows an episode's end is only a reset.
            tally.steps += VECTOR - int(ended)
            tally.episodes += int(ended)
            tally.reward += rewards.sum()

    return play


def griddly() -> Any:
    from griddly import GymWrapper, gd

    rows = (GEMS["packs"] / "content" / "gems.yaml").read_text().split("map: |")[1].split()
    level = "".join(" ".join(row) + "\n" for row in rows).translate(str.maketrans("#*@", "wgA"))
    rules = (HERE / "gems.gdy.yaml").read_text().replace("MAP", json.dumps(level))
    return GymWrapper(
        yaml_string=rules,
        player_observer_type=gd.ObserverType.VECTOR,
        global_observer_type=gd.ObserverType.NONE,
        max_steps=GEMS["max_steps"],
    )


def nethack() -> Any:
    from nle.env.tasks import NetHackScore

    return NetHackScore()


def race(players: dict[str, Player], seconds: float) -> None:
    """The first player is the peer."""
    rates: dict[str, list[float]] = {name: [] for name in players}
    tallies = {name: Tally() for name in players}
    for _ in range(RUNS):
        for name, play in players.items():
            before, started = tallies[name].steps, time.process_time()
            while time.process_time() - started < seconds:
                play(tallies[name])
            rates[name].append((tallies[name].steps - before) / (time.process_time() - started))
    print(f"\n{'':36}{'steps/s':>10}{'ratio':>7}{'turns/s':>10}{'episode':>9}{'return':>8}")
    peers = next(iter(rates.values()))
    for name, tally in tallies.items():
        ratio = statistics.median(own / peer for own, peer in zip(rates[name], peers, strict=True))
        length, reward = tally.steps / max(tally.episodes, 1), tally.reward / max(tally.episodes, 1)
        rate = statistics.median(rates[name])
        turns = rate * tally.turns / tally.steps
        print(f"{name:36}{rate:10,.0f}{ratio:7.2f}{turns:10,.0f}{length:9.1f}{reward:8.2f}")


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if len(sys.argv) > 1 else 2.0
    small = {
        "Griddly, a 7x7 grid": alone(griddly()),
        "wyrmind, a 7x7 grid": alone(wyrmind.gym.Env(**GEMS, observe="grid")),
        "wyrmind, all its usual parts": alone(wyrmind.gym.Env(**GEMS)),
        f"wyrmind, {VECTOR} games with the grid": together(
            wyrmind.gym.VectorEnv(num_envs=VECTOR, **GEMS, observe="grid")
        ),
    }
    race(small, seconds)
    large = {
        "NLE, NetHackScore": alone(nethack(), lambda step: int(step[0]["blstats"][NLE_TIME])),
        "wyrmind, the dungeon": alone(wyrmind.gym.Env(**DUNGEON), lambda step: step[4]["turn"]),
        "wyrmind, uniform over the mask": alone(
            wyrmind.gym.Env(**DUNGEON), lambda step: step[4]["turn"], legal
        ),
        f"wyrmind, {VECTOR} games": together(wyrmind.gym.VectorEnv(num_envs=VECTOR, **DUNGEON)),
    }
    race(large, seconds)
