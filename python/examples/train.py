"""Trains a miner to collect gems among spiders, by Q-learning with nothing but NumPy.

It ends by recording an episode, which `wyrmind replay miner.rec --watch` opens in the inspector.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import wyrmind.gym

GAME: dict[str, Any] = {
    "game": "gems",
    "packs": Path(__file__).with_name("gems"),
    "reward": {"gems": 1, "outcome": 1},
    "radius": 4,
    "observe": "grid",
    "max_steps": 100,
}
GAMES, DISCOUNT, LEARNING_RATE = 64, 0.85, 0.1

Policy = Callable[[NDArray[Any]], NDArray[Any]]


def features(grids: NDArray[Any], names: wyrmind.gym.Names) -> NDArray[np.float32]:
    """For each cell around the miner: whether it holds a gem, a wall or an enemy."""
    tiles, relations = grids[:, 0], grids[:, 3]
    layers = [tiles == names.tiles.index(tile) for tile in ("gems:gem", "base:wall")]
    layers.append(relations == names.relations.index("enemy"))
    return np.stack(layers, axis=1).reshape(len(grids), -1).astype(np.float32)


def train(steps: int, rng: np.random.Generator) -> Policy:
    """Learns each action's value as a network with one hidden layer."""
    envs = wyrmind.gym.VectorEnv(num_envs=GAMES, **GAME)
    state = features(envs.reset(seed=0)[0]["grid"], envs.names)
    count, games = len(envs.names.actions), np.arange(GAMES)
    inner = rng.normal(0, 0.1, (state.shape[1], 64)).astype(np.float32)
    outer = rng.normal(0, 0.1, (64, count)).astype(np.float32)

    def values(state: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        hidden = np.maximum(state @ inner, 0)
        return hidden, hidden @ outer

    was_done = np.zeros(GAMES, bool)
    for step in range(steps):
        hidden, expected = values(state)
        explores = rng.random(GAMES) < max(0.05, 1 - 2 * step / steps)
        actions = np.where(explores, rng.integers(count, size=GAMES), expected.argmax(1))
        seen, rewards, terminated, truncated, _ = envs.step(actions)
        after = features(seen["grid"], envs.names)
        target = rewards + DISCOUNT * values(after)[1].max(1) * ~terminated
        # The step after an episode's last is a reset, and teaches nothing.
        errors = np.zeros_like(expected)
        errors[games, actions] = (target - expected[games, actions]) * ~was_done * LEARNING_RATE / GAMES
        inner += state.T @ (errors @ outer.T * (hidden > 0))
        outer += hidden.T @ errors
        state, was_done = after, terminated | truncated
    return lambda grids: values(features(grids, envs.names))[1].argmax(1)


def score(env: wyrmind.gym.Env, policy: Policy, episodes: int = 100) -> str:
    """The gems that it collects in an episode, with a 95% interval, on seeds that it has not met."""
    gems = []
    for seed in range(1000, 1000 + episodes):
        seen, is_done = env.reset(seed=seed)[0], False
        while not is_done:
            seen, _, terminated, truncated, _ = env.step(policy(seen["grid"][None])[0])
            is_done = terminated or truncated
        gems.append(env.game.metrics.get("gems", 0))
    return f"{np.mean(gems):.1f} ± {1.96 * np.std(gems, ddof=1) / episodes**0.5:.1f} gems of 12"


if __name__ == "__main__":
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    rng, env, started = np.random.default_rng(0), wyrmind.gym.Env(**GAME), time.process_time()
    print("random: ", score(env, lambda _: rng.integers(len(env.names.actions), size=1)))
    print("trained:", score(env, train(steps, rng)))
    print(f"{steps * GAMES:,} steps in {time.process_time() - started:.0f} CPU seconds")
    env.record("miner.rec")
