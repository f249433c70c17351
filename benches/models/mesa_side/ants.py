"""Ants, as docs/models/ants.md describes it, with NumPy for whatever touches the whole grid."""

import math
from typing import Any

import mesa
import numpy as np
from numpy.typing import NDArray

Grid = NDArray[np.float64]


def block_sums(grid: Grid) -> Grid:
    """The sum of the three by three block around each cell."""
    padded = np.pad(grid, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]


def diffuse(grid: Grid, share: float, block_sizes: Grid) -> Grid:
    return grid + share / 8 * (block_sums(grid) - block_sizes * grid)


PILES = {"near": (56, 35), "middle": (14, 56), "far": (7, 7)}
EAST = [math.sin(math.radians(heading)) for heading in range(360)]
SOUTH = [-math.cos(math.radians(heading)) for heading in range(360)]


class Ant(mesa.Agent):
    def __init__(self, model: mesa.Model) -> None:
        super().__init__(model)
        self.x = self.y = 35.0
        self.heading = self.random.randrange(360)
        self.is_laden = False

    def sniff(self, smell: Grid, turn: int) -> Any:
        heading = (self.heading + turn) % 360
        x, y = round(self.x + EAST[heading]), round(self.y + SOUTH[heading])
        return smell[x, y] if 0 <= x <= 70 and 0 <= y <= 70 else 0

    def uphill(self, smell: Grid) -> None:
        left, right = self.sniff(smell, -45), self.sniff(smell, 45)
        if max(left, right) > self.sniff(smell, 0):
            self.heading += 45 if right > left else -45

    def step(self) -> None:
        colony, at = self.model, (round(self.x), round(self.y))
        if self.is_laden:
            if colony.nest[at] > 195:
                self.is_laden = False
                self.heading += 180
            else:
                colony.scent[at] += 60
                self.uphill(colony.nest)
        elif colony.food[at] > 0:
            self.is_laden = True
            self.heading += 180
            colony.take(at)
        elif 0.05 <= colony.scent[at] < 2:
            self.uphill(colony.scent)
        heading = self.heading + self.random.randrange(40) - self.random.randrange(40)
        for _ in range(2):
            heading %= 360
            x, y = self.x + EAST[heading], self.y + SOUTH[heading]
            if -0.5 < x < 70.5 and -0.5 < y < 70.5:
                self.x, self.y = x, y
                break
            heading += 180
        self.heading = heading


class Colony(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        x, y = np.indices((71, 71))
        self.nest = 200 - np.hypot(x - 35, y - 35)
        self.scent = np.zeros((71, 71))
        self.block_sizes = block_sums(np.ones((71, 71)))
        self.piles = {name: np.hypot(x - at[0], y - at[1]) < 5 for name, at in PILES.items()}
        self.food = sum(self.piles.values()) * self.rng.integers(1, 3, (71, 71))
        self.metrics = {name: int(self.food[cells].sum()) for name, cells in self.piles.items()}
        Ant(self)

    def take(self, at: tuple[int, int]) -> None:
        self.food[at] -= 1
        name = next(name for name, cells in self.piles.items() if cells[at])
        self.metrics[name] -= 1
        if self.metrics[name] == 0:
            self.metrics[f"{name}_gone"] = self.steps

    def step(self) -> None:
        self.agents.shuffle_do("step")
        self.scent = diffuse(self.scent, 0.5, self.block_sizes) * 0.9
        if self.steps < 125:
            Ant(self)
