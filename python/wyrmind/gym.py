"""Any game as a Gymnasium environment with one agent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wyrmind import _core
from wyrmind._environment import METADATA, Environment, draw_seed, observation_space
from wyrmind._types import Info, Names, Observation, Options, Packs, Params, Path, Words

# isort: split
import gymnasium
from gymnasium.vector.utils import batch_space

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Env", "Names", "VectorEnv"]


class Env(Environment, gymnasium.Env[Observation, SupportsIndex]):
    """A game in which one actor is the agent, and all others follow their brains.

    The agent is the player, or else the first actor with a brain. `agent` names a kind, tag or team in
    place of that. `names` says what the numbers in actions and observations stand for.
    """

    metadata = METADATA

    def __init__(
        self,
        game: str,
        packs: Packs = None,
        params: Params = None,
        *,
        agent: Words = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(game, packs, params, render_mode, {"agent": agent, **options}, single=True)
        self.observation_space = observation_space(self._core)
        self.action_space = gymnasium.spaces.Discrete(len(self.names.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode. `seed` is the game's own, so `wyrmind play --seed` starts the same."""
        super().reset(seed=seed)
        return self._core.reset(draw_seed(self.np_random) if seed is None else seed)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        return self._core.step(action)

    def render(self) -> Any:
        return self._render()

    @property
    def actor(self) -> int:
        """The id of the agent's actor in `game`."""
        return self._core.actor()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions have a meaning now, under the name that maskable learners ask for."""
        return self._core.mask().astype(np.bool_)

    def choices(self) -> dict[int, str]:
        """Those actions by number, each with what it means now, such as `shoot wolf 7`."""
        return dict(self._core.choices())


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Many games as in `Env`, which step at once on threads, without the GIL.

    There is a thread for each core unless `threads` is given, and their number changes no result. Once an
    episode has ended, the next step ignores that game's action and starts a new one.
    """

    def __init__(
        self,
        game: str,
        num_envs: int,
        packs: Packs = None,
        params: Params = None,
        *,
        threads: int | None = None,
        agent: Words = None,
        **options: Unpack[Options],
    ) -> None:
        self._core = _core.Vector(game, packs, params, {"agent": agent, **options}, num_envs, threads)
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.names = Names(**self._core.names())
        self.single_observation_space = observation_space(self._core)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.names.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode in every game. One seed stands for itself and those that follow it."""
        if options and "reset_mask" in options:
            raise ValueError("games cannot be reset one at a time: each resets itself when its episode ends")
        if seed is None:
            seeds = [draw_seed(self.np_random) for _ in range(self.num_envs)]
        elif isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seeds = list(range(seed, seed + self.num_envs))
        else:
            seeds = list(seed)
        observations, _, _, _, turns, outcomes = self._core.reset(seeds)
        return observations, self._infos(turns, outcomes)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        seen, rewards, terminated, truncated, turns, outcomes = self._core.step(np.asarray(actions).tolist())
        return seen, rewards, terminated, truncated, self._infos(turns, outcomes)

    def _infos(self, turns: NDArray[np.uint32], outcomes: list[tuple[int, str]]) -> Info:
        infos: Info = {"turn": turns, "_turn": np.ones(self.num_envs, np.bool_)}
        if outcomes:
            infos["outcome"] = np.full(self.num_envs, None)
            infos["_outcome"] = np.zeros(self.num_envs, np.bool_)
            for index, outcome in outcomes:
                infos["outcome"][index], infos["_outcome"][index] = outcome, True
        return infos

    def record(self, index: int, path: Path) -> None:
        """Writes one game's episode so far. One that has ended is there until the next step."""
        self._core.record(index, path)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_core"):
            self._core.close()


gymnasium.register("wyrmind/Game-v0", "wyrmind.gym:Env", vector_entry_point="wyrmind.gym:VectorEnv")
