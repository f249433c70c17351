"""The game `dilemma`: each prisoner plays with its neighbours and itself, and copies the best paid."""

import mesa
from mesa.discrete_space import Cell, FixedAgent, OrthogonalMooreGrid

SIDE, TEMPTATION, DEFECTORS = 70, 1.85, 0.1


class Prisoner(FixedAgent):
    def __init__(self, model: mesa.Model, cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell
        self.cooperates = self.will_cooperate = self.random.random() >= DEFECTORS
        self.payoff = 0.0

    def play(self) -> None:
        cooperators = sum(other.cooperates for other in self.cell.neighborhood.agents)
        self.payoff = cooperators + 1 if self.cooperates else cooperators * TEMPTATION

    def choose(self) -> None:
        best = self
        for other in self.cell.neighborhood.agents:
            if other.payoff > best.payoff:
                best = other
        self.will_cooperate = best.cooperates

    def advance(self) -> None:
        self.cooperates = self.will_cooperate


class Dilemma(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), capacity=1, random=self.random)
        Prisoner.create_agents(self, SIDE * SIDE, cell=self.grid.all_cells.cells)

    def step(self) -> None:
        self.agents.do("play")
        self.agents.do("choose")
        self.agents.do("advance")
        self.metrics = {"cooperation": self.agents.agg("cooperates", sum) / len(self.agents)}
