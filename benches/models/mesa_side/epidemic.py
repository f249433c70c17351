"""The game `epidemic`: a disease spreads among walkers, whose immunity does not last."""

from collections import Counter, defaultdict
from collections.abc import Callable

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE, CITIZENS, FIRST_CASES = 100, 2500, 50
CONTAGION, REST = 0.1, 0.5
INCUBATION, ILLNESS, IMMUNITY = 3, (5, 15), 30


class Citizen(CellAgent):
    def __init__(self, model: mesa.Model, cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell
        self.stage = "susceptible"

    def walk(self) -> None:
        if self.stage != "infectious" or self.random.random() >= REST:
            self.cell = self.cell.neighborhood.select_random_cell()

    def spread(self) -> None:
        for other in self.cell.get_neighborhood(include_center=True).agents:
            if other.stage == "susceptible" and self.random.random() < CONTAGION:
                other.infect()

    def infect(self) -> None:
        self.stage = "exposed"
        self.model.cases += 1
        self.model.after(INCUBATION, self.sicken)

    def sicken(self) -> None:
        self.stage = "infectious"
        self.model.after(self.random.randint(*ILLNESS), self.recover)

    def recover(self) -> None:
        self.stage = "recovered"
        self.model.after(IMMUNITY, self.lose_immunity)

    def lose_immunity(self) -> None:
        self.stage = "susceptible"


class Epidemic(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), random=self.random)
        self.timers: defaultdict[int, list[Callable[[], None]]] = defaultdict(list)
        self.cases = 0
        self.citizens = [Citizen(self, self.grid.all_cells.select_random_cell()) for _ in range(CITIZENS)]
        for citizen in self.citizens[:FIRST_CASES]:
            citizen.infect()

    def after(self, steps: int, event: Callable[[], None]) -> None:
        self.timers[self.steps + steps].append(event)

    def step(self) -> None:
        for event in self.timers.pop(self.steps, []):
            event()
        self.metrics = Counter(citizen.stage for citizen in self.citizens)
        self.metrics["cases"] = self.cases
        self.agents.shuffle_do("walk")
        for citizen in self.citizens:
            if citizen.stage == "infectious":
                citizen.spread()
