"""The game `warehouse`. Mesa finds no paths, so a picker asks NetworkX for one as it sets out on each leg."""

from collections.abc import Iterator

import mesa
import networkx as nx
from mesa.discrete_space import Cell, CellAgent, Network

WIDTH, HEIGHT, MARGIN = 62, 42, 2
BLOCK_WIDTH, BLOCK_HEIGHT = 3, 10
PICKERS, ORDER_SIZE = 100, 3

Place = tuple[int, int]


def is_rack(x: int, y: int) -> bool:
    is_aisle = (x - MARGIN + 1) % BLOCK_WIDTH == 0 or (y - MARGIN + 1) % BLOCK_HEIGHT == 0
    return x >= MARGIN and y >= MARGIN and not is_aisle


class Picker(CellAgent):
    def __init__(self, model: mesa.Model, dock: Cell) -> None:
        super().__init__(model)
        self.cell = self.dock = dock
        self.parcels: list[Place] = []
        self.routine = self.work()

    def step(self) -> None:
        next(self.routine)

    def work(self) -> Iterator[None]:
        """Yields at the end of each step."""
        while True:
            for place in self.random.choices(self.model.faces, k=ORDER_SIZE):
                yield from self.walk_to(place)
                self.parcels.append(place)
                yield
            yield from self.walk_to(self.dock.coordinate)
            self.model.metrics["delivered"] += len(self.parcels)
            self.parcels.clear()
            yield

    def walk_to(self, goal: Place) -> Iterator[None]:
        space = self.model.space
        for place in nx.bidirectional_shortest_path(space.G, self.cell.coordinate, goal)[1:]:
            self.cell = space[place]
            yield


class Warehouse(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        floor = nx.grid_2d_graph(WIDTH, HEIGHT)
        floor.remove_nodes_from([place for place in floor if is_rack(*place)])
        self.space = Network(floor, random=self.random)
        self.faces = [(x, y) for x, y in floor if is_rack(x - 1, y)]
        self.metrics = {"delivered": 0}
        for nth in range(1, PICKERS + 1):
            Picker(self, self.space[nth % WIDTH, 0])

    def step(self) -> None:
        self.agents.shuffle_do("step")
