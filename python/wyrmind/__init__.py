"""A roguelike engine in which every creature's mind is a small Lua script.

`Game` plays any game and reads it. `wyrmind.gym` and `wyrmind.pettingzoo` make it an environment.
"""

import importlib
from typing import TYPE_CHECKING

from wyrmind._core import Action, Error, Game, ScriptError, __version__, games

__all__ = ["Action", "Error", "Game", "ScriptError", "__version__", "games"]

if TYPE_CHECKING:
    from wyrmind import gym as gym
    from wyrmind import pettingzoo as pettingzoo
else:

    def __getattr__(name):
        # Each needs a library that may not be installed, so it is imported when it is first used.
        if name in ("gym", "pettingzoo"):
            return importlib.import_module(f"wyrmind.{name}")
        raise AttributeError(f"module 'wyrmind' has no attribute {name!r}")
