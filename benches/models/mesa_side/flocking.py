"""The game `flocking`, in a continuous space and with NumPy vectors, as in Mesa's own example of boids."""

import math

import mesa
import numpy as np
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

SIDE, BOIDS = 100, 400
VISION, SPACING = 5, 1.5
COHESION, SEPARATION, ALIGNMENT = 0.03, 0.2, 0.1


class Boid(ContinuousSpaceAgent):
    def __init__(self, model: mesa.Model) -> None:
        super().__init__(model.space, model)
        angle = self.random.random() * math.tau
        self.position = model.rng.random(2) * SIDE
        self.velocity = np.array([math.cos(angle), math.sin(angle)])
        self.flockmates = 0

    def step(self) -> None:
        position, velocity = self.position, self.velocity
        # This includes the boid itself, whose offset is zero. Leaving it out would cost a pass over the list.
        near, distances = self.space.get_agents_in_radius(position, VISION)
        self.flockmates = len(near) - 1
        if self.flockmates:
            offsets = self.space.calculate_difference_vector(position, agents=near)
            toward = offsets.sum(axis=0)
            away = -offsets[distances < SPACING].sum(axis=0)
            along = np.array([boid.velocity for boid in near]).sum(axis=0) - velocity
            velocity += (toward * COHESION + away * SEPARATION + along * ALIGNMENT) / self.flockmates
            velocity /= math.hypot(*velocity)
        for axis, ahead in enumerate(position + velocity):
            if not 0 <= ahead < SIDE:
                velocity[axis] *= -1
        self.position = position + velocity


class Flocking(mesa.Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        self.space = ContinuousSpace([[0, SIDE], [0, SIDE]], random=self.random, n_agents=BOIDS)
        Boid.create_agents(self, BOIDS)

    def step(self) -> None:
        self.agents.shuffle_do("step")
        self.metrics = {
            "polarisation": math.hypot(*np.mean(self.agents.get("velocity"), axis=0)),
            "flockmates": self.agents.agg("flockmates", sum) / BOIDS,
        }
