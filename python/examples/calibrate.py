"""Calibrates the Wolf-Sheep model with SciPy: which two params would give these populations?

The "field data" come from the model itself, with other seeds, so that the answer can be checked.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

import wyrmind

TRUTH = {"sheep_fertility": 0.25, "wolf_fertility": 0.06}
GUESS = {"sheep_fertility": 0.1, "wolf_fertility": 0.15}
TURNS = 15

model = wyrmind.Game("wolf_sheep")


def populations(params: dict[str, float], seeds: Iterable[int]) -> NDArray[np.float64]:
    """The logarithms of the mean numbers of sheep and wolves, turn by turn."""
    counts = []
    for seed in seeds:
        game = model.restart(seed, params)
        metrics = [game.advance().metrics for _ in range(TURNS)]
        counts.append([(turn["sheep"], turn["wolves"]) for turn in metrics])
    return np.asarray(np.log1p(np.mean(counts, axis=0)).ravel())


if __name__ == "__main__":
    observed = populations(TRUTH, range(1000, 1100))
    # Every try uses the same seeds, and the steps are wide, so that slopes are not lost in chance.
    fit = least_squares(
        lambda values: populations(dict(zip(GUESS, values, strict=True)), range(40)) - observed,
        list(GUESS.values()),
        bounds=(0.01, 0.5),
        diff_step=0.2,
        xtol=0.01,
    )
    for name, value in zip(GUESS, fit.x, strict=True):
        print(f"{name}: {value:.3f} (from {GUESS[name]}; the truth is {TRUTH[name]})")
