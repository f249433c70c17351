"""Ants and Sugarscape for Mesa, as docs/models describes them, with NumPy for whatever touches the whole grid."""

import math

import mesa
import numpy as np
from mesa.discrete_space import CellAgent, OrthogonalVonNeumannGrid


def block_sums(grid):
    """The sum of the three by three block around each cell."""
    padded = np.pad(grid, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]


def diffuse(grid, share, block_sizes):
    return grid + share / 8 * (block_sums(grid) - block_sizes * grid)


EAST = [math.sin(math.radians(heading)) for heading in range(360)]
SOUTH = [-math.cos(math.radians(heading)) for heading in range(360)]


class Ant(mesa.Agent):
    def __init__(self, model):
        super().__init__(model)
        self.x = self.y = 35.0
        self.heading = self.random.randrange(360)
        self.is_laden = False

    def sniff(self, smell, turn):
        heading = (self.heading + turn) % 360
        x, y = round(self.x + EAST[heading]), round(self.y + SOUTH[heading])
        return smell[x, y] if 0 <= x <= 70 and 0 <= y <= 70 else 0

    def uphill(self, smell):
        left, right = self.sniff(smell, -45), self.sniff(smell, 45)
        if max(left, right) > self.sniff(smell, 0):
            self.heading += 45 if right > left else -45

    def step(self):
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
    PILES = {"near": (56, 35), "middle": (14, 56), "far": (7, 7)}

    def __init__(self, seed):
        super().__init__(seed=seed)
        x, y = np.indices((71, 71))
        self.nest = 200 - np.hypot(x - 35, y - 35)
        self.scent = np.zeros((71, 71))
        self.block_sizes = block_sums(np.ones((71, 71)))
        self.piles = {name: np.hypot(x - at[0], y - at[1]) < 5 for name, at in self.PILES.items()}
        self.food = sum(self.piles.values()) * self.rng.integers(1, 3, (71, 71))
        self.metrics = {name: int(self.food[cells].sum()) for name, cells in self.piles.items()}
        Ant(self)

    def take(self, at):
        self.food[at] -= 1
        name = next(name for name, cells in self.piles.items() if cells[at])
        self.metrics[name] -= 1
        if self.metrics[name] == 0:
            self.metrics[f"{name}_gone"] = self.steps

    def step(self):
        self.agents.shuffle_do("step")
        self.scent = diffuse(self.scent, 0.5, self.block_sizes) * 0.9
        if self.steps < 125:
            Ant(self)


class Forager(CellAgent):
    def __init__(self, model):
        super().__init__(model)
        roll = self.random.randint
        self.cell = model.grid.select_random_empty_cell()
        self.sugar, self.metabolism, self.vision, self.lifespan = roll(5, 25), roll(1, 4), roll(1, 6), roll(60, 100)

    def step(self):
        scape, grid = self.model, self.model.grid
        x, y = best = self.cell.coordinate
        most, nearest, ties = scape.sugar[best], 0, 1
        for distance in range(1, self.vision + 1):
            for at in (x + distance, y), (x - distance, y), (x, y + distance), (x, y - distance):
                if 0 <= at[0] < 50 and 0 <= at[1] < 50:
                    sugar = scape.sugar[at]
                    if (sugar > most or sugar == most and distance == nearest) and grid[at].is_empty:
                        ties = 1 if sugar > most else ties + 1
                        if self.random.random() * ties < 1:
                            best = at
                        most, nearest = sugar, distance
        self.cell = grid[best]
        self.sugar += scape.sugar[best] - self.metabolism
        scape.sugar[best] = 0
        self.lifespan -= 1
        if self.sugar <= 0 or self.lifespan < 0:
            self.remove()
            Forager(scape)


class Scape(mesa.Model):
    def __init__(self, seed):
        super().__init__(seed=seed)
        self.grid = OrthogonalVonNeumannGrid((50, 50), random=self.random)
        x, y = np.indices((50, 50))
        distance = np.minimum(np.hypot(x - 38, y - 11), np.hypot(x - 14, y - 35))
        self.capacity = np.maximum(0, 4 - np.floor(distance / 5.5))
        self.sugar = self.capacity.copy()
        for _ in range(400):
            Forager(self)

    def step(self):
        self.sugar = np.minimum(self.sugar + 1, self.capacity)
        self.agents.shuffle_do("step")
        fortunes = np.sort([forager.sugar for forager in self.agents])
        count, total = len(fortunes), fortunes.sum()
        gini = (2 * (fortunes * np.arange(1, count + 1)).sum() / total - count - 1) / count
        self.metrics = {"gini": gini, "wealth": total / count}


def play(game, seed, turns):
    """Gives the metrics at the end."""
    model = {"ants": Colony, "sugarscape": Scape}[game](seed)
    for _ in range(turns):
        model.step()
    return model.metrics
