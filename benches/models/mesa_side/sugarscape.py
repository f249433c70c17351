"""Sugarscape, as docs/models/sugarscape.md describes it, with the sugar in a NumPy array."""

import mesa
import numpy as np
from mesa.discrete_space import CellAgent, OrthogonalVonNeumannGrid


class Forager(CellAgent):
    def __init__(self, model: mesa.Model) -> None:
        super().__init__(model)
        roll = self.random.randint
        self.cell = model.grid.select_random_empty_cell()
        self.sugar, self.metabolism = roll(5, 25), roll(1, 4)
        self.vision, self.lifespan = roll(1, 6), roll(60, 100)

    def step(self) -> None:
        scape, grid = self.model, self.model.grid
        x, y = best = self.cell.coordinate
        most, nearest, ties = scape.sugar[best], 0, 1
        for distance in range(1, self.vision + 1):
            for at in (x + distance, y), (x - distance, y), (x, y + distance), (x, y - distance):
                if 0 <= at[0] < 50 and 0 <= at[1] < 50:
                    sugar = scape.sugar[at]
                    if (sugar > most or (sugar == most and distance == nearest)) and grid[at].is_empty:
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
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalVonNeumannGrid((50, 50), random=self.random)
        x, y = np.indices((50, 50))
        distance = np.minimum(np.hypot(x - 38, y - 11), np.hypot(x - 14, y - 35))
        self.capacity = np.maximum(0, 4 - np.floor(distance / 5.5))
        self.sugar = self.capacity.copy()
        for _ in range(400):
            Forager(self)

    def step(self) -> None:
        self.sugar = np.minimum(self.sugar + 1, self.capacity)
        self.agents.shuffle_do("step")
        fortunes = np.sort([forager.sugar for forager in self.agents])
        count, total = len(fortunes), fortunes.sum()
        gini = (2 * (fortunes * np.arange(1, count + 1)).sum() / total - count - 1) / count
        self.metrics = {"gini": gini, "wealth": total / count}
