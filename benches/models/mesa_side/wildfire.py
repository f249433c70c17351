"""The game `wildfire`. It needs no agents, so it is a property layer that NumPy works on as a whole."""

import mesa
import numpy as np
from mesa.discrete_space import OrthogonalVonNeumannGrid

SIDE, DENSITY, SEEDS, LIGHTNING = 150, 0.4, 100, 0.3


class Wildfire(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalVonNeumannGrid((SIDE, SIDE), random=self.random)
        self.trees = self.grid.create_property_layer("tree", default_value=False, dtype=bool).data
        self.blazes = self.grid.create_property_layer("blaze", default_value=False, dtype=bool).data
        self.trees[:] = self.rng.random((SIDE, SIDE)) < DENSITY
        self.burnt = 0

    def step(self) -> None:
        trees, blazes = self.trees, self.blazes
        heat = np.zeros_like(blazes)
        heat[1:] |= blazes[:-1]
        heat[:-1] |= blazes[1:]
        heat[:, 1:] |= blazes[:, :-1]
        heat[:, :-1] |= blazes[:, 1:]
        blazes[:] = heat & trees
        trees &= ~blazes

        sown = tuple(self.rng.integers(SIDE, size=(2, SEEDS)))
        trees[sown] = ~blazes[sown]
        if self.random.random() < LIGHTNING:
            struck = self.random.randrange(SIDE), self.random.randrange(SIDE)
            if trees[struck]:
                trees[struck], blazes[struck] = False, True

        self.burnt += int(np.count_nonzero(blazes))
        self.metrics = {"trees": np.count_nonzero(trees), "burnt": self.burnt}
