"""Wolf-Sheep and Schelling for Mesa, as docs/models describes them, at their large sizes."""

import gc
from time import process_time

import mesa
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from serve import serve

SIDE = 100


class Animal(CellAgent):
    def __init__(self, model, cell, energy):
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def live(self):
        self.cell = self.cell.neighborhood.select_random_cell()
        energy = self.energy - 1 + (self.GAIN if self.feed() else 0)
        if energy < self.LEAST:
            self.remove()
            return
        if self.random.random() < self.FERTILITY:
            energy /= 2
            self.__class__(self.model, self.cell, energy)
        self.energy = energy


class Sheep(Animal):
    AT_FIRST, GAIN, LEAST, FERTILITY = 1000, 5, 1, 0.4

    def feed(self):
        meadow, cell = self.model, self.cell
        if meadow.ripe_in[cell] > meadow.steps:
            return False
        meadow.ripe_in[cell] = meadow.steps + meadow.REGROWTH
        return True


class Wolf(Animal):
    AT_FIRST, GAIN, LEAST, FERTILITY = 500, 13, 0, 0.2

    def feed(self):
        flock = [other for other in self.cell.agents if other.__class__ is Sheep]
        if flock:
            self.random.choice(flock).remove()
        return bool(flock)


class Meadow(mesa.Model):
    """Grass is the turn in which each cell is ripe. That is much faster than an agent in every cell."""

    REGROWTH = 10

    def __init__(self, seed):
        super().__init__(seed=seed)
        dice = self.random
        cells = OrthogonalMooreGrid((SIDE, SIDE), random=dice).all_cells.cells
        self.ripe_in = {cell: 0 if dice.random() < 0.5 else 1 + dice.randint(1, self.REGROWTH) for cell in cells}
        for species in Sheep, Wolf:
            for _ in range(species.AT_FIRST):
                species(self, dice.choice(cells), dice.randint(1, 2 * species.GAIN))

    def step(self):
        for species in Sheep, Wolf:
            animals = self.agents_by_type[species]
            self.agent_steps += len(animals)
            animals.shuffle_do("live")

    def metrics(self):
        return {"sheep": len(self.agents_by_type[Sheep]), "wolves": len(self.agents_by_type[Wolf])}


class Resident(CellAgent):
    RADIUS, MINIMUM = 2, 8

    def __init__(self, model, cell, is_amber):
        super().__init__(model)
        self.cell = cell
        self.is_amber = is_amber

    def settle(self):
        is_amber, neighbours = self.is_amber, self.cell.get_neighborhood(self.RADIUS).agents
        if [other.is_amber for other in neighbours].count(is_amber) < self.MINIMUM:
            self.model.moves += 1
            self.cell = self.model.grid.select_random_empty_cell()


class Town(mesa.Model):
    RESIDENTS = 8000

    def __init__(self, seed):
        super().__init__(seed=seed)
        self.moves = 0
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), capacity=1, random=self.random)
        for number, home in enumerate(self.random.sample(self.grid.all_cells.cells, self.RESIDENTS)):
            Resident(self, home, number % 2 == 0)

    def step(self):
        self.agent_steps += len(self.agents)
        self.agents.shuffle_do("settle")

    def metrics(self):
        return {"moves": self.moves}


def name():
    return f"Mesa {mesa.__version__}"


def play(game, seed, turns):
    # Mesa holds on to every model that it has made. Frozen, they cost the collector nothing.
    gc.collect()
    gc.freeze()
    start = process_time()
    model = {"wolf_sheep": Meadow, "schelling": Town}[game](seed)
    model.agent_steps = 0
    ready = process_time()
    for _ in range(turns):
        model.step()
    end = process_time()
    return {"setup": ready - start, "play": end - ready, "counts": {"steps": model.agent_steps, **model.metrics()}}


serve(name, play)
