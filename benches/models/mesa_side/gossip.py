"""The game `gossip`: apples fall in heaps, and word of them spreads among villagers."""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE, VILLAGERS = 60, 300
HEAP, FRESHNESS, MEMORY, BASKET, APPETITE = 12, 60, 20, 3, 30
SIGHT, REST_FROM_TELLING, TIE = 2, 5, 0.001


def distance(a: Cell, b: Cell) -> float:
    return math.dist(a.coordinate, b.coordinate)


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Apple:
    """It does nothing, so it need not be an agent. `place` is the heap or the basket that holds it."""

    def __init__(self, place: list["Apple"]) -> None:
        self.place = place
        place.append(self)


class Villager(CellAgent):
    def __init__(self, model: mesa.Model, cell: Cell) -> None:
        super().__init__(model)
        self.cell = cell
        self.basket: list[Apple] = []
        # The step in which it forgets each heap, with the newest last.
        self.heaps: dict[Cell, int] = {}
        self.last_meal = self.next_telling = 0

    def remember(self, heap: Cell, until: int) -> None:
        self.heaps[heap] = max(until, self.heaps.pop(heap, 0))

    def look(self) -> None:
        now, here, heaps = self.model.steps, self.cell, self.model.heaps
        self.heaps = {heap: until for heap, until in self.heaps.items() if until > now and heap is not here}
        if seen := [cell for cell in self.model.in_sight(here) if heaps.get(cell)]:
            self.remember(min(seen, key=partial(distance, here)), now + MEMORY)

    def step(self) -> None:
        self.look()
        now, here = self.model.steps, self.cell
        options: list[tuple[float, Callable[[], None]]] = [(0.1, self.wander)]
        hunger = (now - self.last_meal) / APPETITE
        if hunger > 0.5 and self.basket:
            options.append((hunger, self.eat))
        if len(self.basket) < BASKET:
            if self.model.heaps.get(here):
                options.append((0.9, self.gather))
            options += [(0.8 - distance(here, heap) / 25, partial(self.fetch, heap)) for heap in self.heaps]
        if self.heaps and now >= self.next_telling:
            near = here.get_neighborhood(include_center=True).agents
            if listeners := [other for other in near if other is not self]:
                options.append((0.7, partial(self.tell, listeners)))
        best = max(score for score, _ in options)
        self.random.choice([action for score, action in options if score >= best - TIE])()

    def eat(self) -> None:
        self.basket.pop(0)
        self.last_meal = self.model.steps
        self.model.metrics["eaten"] += 1

    def gather(self) -> None:
        apple = self.model.heaps[self.cell].pop(0)
        apple.place = self.basket
        self.basket.append(apple)

    def fetch(self, heap: Cell) -> None:
        (x, y), (goal_x, goal_y) = self.cell.coordinate, heap.coordinate
        self.move_relative((sign(goal_x - x), sign(goal_y - y)))

    def tell(self, listeners: list["Villager"]) -> None:
        self.random.choice(listeners).remember(*next(reversed(self.heaps.items())))
        self.next_telling = self.model.steps + REST_FROM_TELLING
        self.model.metrics["told"] += 1

    def wander(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()


class Gossip(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((SIDE, SIDE), random=self.random)
        self.heaps: defaultdict[Cell, list[Apple]] = defaultdict(list)
        self.rotting: dict[int, list[Apple]] = {}
        self.discs: dict[Cell, list[Cell]] = {}
        self.metrics = {"eaten": 0, "rotted": 0, "told": 0}
        for _ in range(VILLAGERS):
            Villager(self, self.grid.all_cells.select_random_cell())

    def in_sight(self, centre: Cell) -> list[Cell]:
        if centre not in self.discs:
            square = centre.get_neighborhood(SIGHT, include_center=True)
            self.discs[centre] = [cell for cell in square if distance(centre, cell) < SIGHT + 0.5]
        return self.discs[centre]

    def step(self) -> None:
        for apple in self.rotting.pop(self.steps, []):
            if apple in apple.place:
                apple.place.remove(apple)
                self.metrics["rotted"] += 1
        heap = self.heaps[self.grid.all_cells.select_random_cell()]
        self.rotting[self.steps + FRESHNESS] = [Apple(heap) for _ in range(HEAP)]
        self.agents.shuffle_do("step")
