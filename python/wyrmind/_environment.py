"""What the Gymnasium and PettingZoo environments share."""

import copy
from collections.abc import Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wyrmind import _core
from wyrmind._types import Names, Packs, Params, Path

try:
    from gymnasium import spaces
except ImportError as error:
    raise ImportError("this needs Gymnasium: pip install 'wyrmind[gym]'") from error

RENDER_MODES = ["ansi", "rgb_array"]
METADATA: dict[str, Any] = {"name": "wyrmind", "render_modes": RENDER_MODES, "render_fps": 10}

_T = TypeVar("_T")


class AnyText(spaces.Text):
    """Text of any length, in which a pack may use any character. Only its samples are ASCII."""

    def contains(self, x: object) -> bool:
        return isinstance(x, str)


def observation_space(core: _core.Env | _core.Vector) -> spaces.Dict:
    def space(name: str, shape: list[int], highest: int | None) -> spaces.Space[Any]:
        if name == "text":
            return AnyText(max_length=1000)
        if highest is None:
            most = float(np.finfo(np.float32).max)
            return spaces.Box(-most, most, shape, np.float32)
        return spaces.Box(0, highest, shape, np.int8 if name == "action_mask" else np.int16)

    return spaces.Dict({part[0]: space(*part) for part in core.parts()})


def draw_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**48))


class Environment:
    """One game with agents. A deep copy goes on from the same moment, and a pickled one needs a reset."""

    def __init__(
        self,
        game: str,
        packs: Packs,
        params: Params,
        render_mode: str | None,
        options: Mapping[str, object],
        *,
        single: bool,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"unknown render_mode {render_mode!r} (expected one of {RENDER_MODES})")
        self.render_mode = render_mode
        self._recipe = (game, packs, params, options, single)
        self._core = _core.Env(*self._recipe)
        self.names = Names(**self._core.names())

    @property
    def game(self) -> _core.Game:
        """The game that is being played, to read or question. Fork it to keep it past a reset."""
        return self._core.game()

    def record(self, path: Path) -> None:
        """Writes the episode so far, for `wyrmind replay PATH --watch` and `wyrmind why`."""
        self.game.record(path)

    def _render(self) -> str | NDArray[np.uint8] | None:
        if self.render_mode is None:
            return None
        return str(self.game) if self.render_mode == "ansi" else self.game.pixels()

    def _repr_svg_(self) -> str:
        return self.game.svg()

    def __deepcopy__(self: _T, memo: dict[int, Any]) -> _T:
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_core"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._core = _core.Env(*self._recipe)
