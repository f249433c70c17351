"""Mesa's own Game of Life, at the density of the pack `life`."""

import warnings

from mesa.examples.basic.conways_game_of_life.model import ConwaysGameOfLife

SIDE = 100

# The example gives its grid no generator, and never draws from the grid's.
warnings.filterwarnings("ignore", "Random number generator not specified", module="mesa")


class Life(ConwaysGameOfLife):
    def __init__(self, seed: int) -> None:
        super().__init__(SIDE, SIDE, initial_fraction_alive=0.35, seed=seed)

    @property
    def metrics(self) -> dict[str, float]:
        return {"population": sum(cell.is_alive for cell in self.agents)}


class BoundedLife(Life):
    """The example's grid wraps round and a level does not, which changes how many cells live."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        for cell in self.grid.all_cells:
            x, y = cell.coordinate
            for (right, down), other in list(cell.connections.items()):
                if other.coordinate != (x + right, y + down):
                    cell.disconnect(other)
