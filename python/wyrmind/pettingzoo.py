"""Any game as a PettingZoo environment with many agents."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

try:
    import gymnasium
    import pettingzoo
except ImportError as error:
    raise ImportError("this needs PettingZoo: pip install 'wyrmind[pettingzoo]'") from error

from wyrmind._environment import METADATA, Environment, draw_seed, observation_space
from wyrmind._types import Info, Observation, Options, Packs, Params, Words

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["ParallelEnv", "parallel_env"]


class ParallelEnv(Environment, pettingzoo.ParallelEnv[str, Observation, SupportsIndex]):  # type: ignore[misc]
    """A game in which many actors are agents, named by their kinds as in `wolf_0`.

    `agents` names kinds, tags or teams. Without it they are the actors of the game's sides, or else the
    player and all that have a brain. Those that are born join `agents` and `possible_agents`, unless
    `births` is false. All have the same spaces, and each has its own mask.
    """

    metadata = METADATA

    def __init__(
        self,
        game: str,
        packs: Packs = None,
        params: Params = None,
        *,
        agents: Words = None,
        births: bool = True,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        chosen = {"agents": agents, "births": births, **options}
        super().__init__(game, packs, params, render_mode, chosen, single=False)
        self._observation_space = observation_space(self._core)
        self._action_space = gymnasium.spaces.Discrete(len(self.names.actions))
        self._generator = np.random.default_rng()
        self.possible_agents: list[str] = []
        self.observation_spaces: dict[str, gymnasium.Space[Any]] = {}
        self.action_spaces: dict[str, gymnasium.Space[Any]] = {}
        self.agents: list[str] = []
        self._note_agents(*self._core.reset_all(1)[2:4])

    def _note_agents(self, terminated: dict[str, bool], truncated: dict[str, bool]) -> None:
        self.agents = [agent for agent in terminated if not terminated[agent] and not truncated[agent]]
        for agent in self.agents:
            if agent not in self.action_spaces:
                self.possible_agents.append(agent)
                self.observation_spaces[agent] = self._observation_space
                self.action_spaces[agent] = self._action_space

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Starts an episode. `seed` is the game's own, so `wyrmind play --seed` starts the same."""
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        steps = self._core.reset_all(draw_seed(self._generator) if seed is None else seed)
        observations, _, terminated, truncated, infos = steps
        self._note_agents(terminated, truncated)
        return observations, infos

    def step(
        self, actions: dict[str, SupportsIndex]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        """Plays until an agent must decide again. `acted` in an info says whether its action was used."""
        if not actions and not self.agents:
            return {}, {}, {}, {}, {}
        observations, rewards, terminated, truncated, infos = self._core.step_all(actions)
        self._note_agents(terminated, truncated)
        return observations, rewards, terminated, truncated, infos

    def observation_space(self, agent: str) -> gymnasium.Space[Any]:
        return self._observation_space

    def action_space(self, agent: str) -> gymnasium.Space[Any]:
        return self._action_space

    def render(self) -> Any:
        return self._render()

    def choices(self, agent: str) -> dict[int, str]:
        """An agent's legal actions by number, each with what it means now, such as `shoot wolf 7`."""
        return dict(self._core.choices(agent))


parallel_env = ParallelEnv
