"""Times models in wyrmind beside the same models in Mesa, or checks that the two agree.

    python benches/models/race.py PROGRAM [MODEL...] [--runs N]
    python benches/models/race.py PROGRAM agreement [MODEL...] [--seeds N]

PROGRAM is a release build of wyrmind. Times are CPU time, and the sides take turns. Ours include start-up.
Mesa's include building the model, but not Python's start-up or its imports.
"""

import argparse
import gc
import math
import multiprocessing
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, variance
from time import process_time
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads would count against Mesa.

from mesa_side import ants, dilemma, epidemic, flocking, gossip, life, sugarscape, warehouse, wildfire
from scipy import stats
from timing import HERE, RUNS, print_header, print_row, program_path, run

PACKS = HERE.parent.parent / "packs"
# How often a measure may fail the check by chance alone.
FALSE_ALARMS = 0.001

Build = Callable[[int], Any]
Result = tuple[float, Mapping[str, float]]


@dataclass(frozen=True)
class Model:
    game: str
    mesa: Build
    turns: int
    measures: tuple[str, ...]
    pack: Path = HERE
    options: tuple[str, ...] = ()
    # What the check of agreement uses, where that is not what is timed.
    checked_mesa: Build | None = None
    checked_turns: int | None = None


DISH = "dish.map=" + "\n".join(["." * life.SIDE] * life.SIDE)
PILES = ("near_gone", "middle_gone", "far_gone")
MODELS = [
    Model("life", life.Life, 100, ("population",), PACKS / "life", ("--set", DISH), life.BoundedLife),
    Model("ants", ants.Colony, 1000, PILES, PACKS / "ants", checked_turns=2500),
    Model("sugarscape", sugarscape.Scape, 500, ("gini", "wealth"), PACKS / "sugarscape", checked_turns=200),
    Model("epidemic", epidemic.Epidemic, 200, ("cases", "infectious", "recovered")),
    Model("flocking", flocking.Flocking, 150, ("flockmates", "polarisation")),
    Model("dilemma", dilemma.Dilemma, 100, ("cooperation",)),
    Model("wildfire", wildfire.Wildfire, 40_000, ("trees", "burnt"), checked_turns=5000),
    Model("warehouse", warehouse.Warehouse, 2500, ("delivered",)),
    Model("gossip", gossip.Gossip, 600, ("eaten", "rotted", "told")),
]


def play_ours(program: Path, model: Model, turns: int, seed: int) -> Result:
    options = ("--pack", model.pack, "--no-installed", "--turns", turns, "--seed", seed, *model.options)
    seconds, report = run(program, model.game, *options)
    return seconds, report["metrics"]


def step_through(build: Build, turns: int, seed: int) -> Result:
    start = process_time()
    model = build(seed)
    for _ in range(turns):
        model.step()
    return process_time() - start, model.metrics


def play_mesa(build: Build, turns: int, seed: int) -> Result:
    """Each run has a process of its own, since Mesa's caches keep old grids alive and slow later runs."""
    gc.freeze()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(step_through, (build, turns, seed))


def race(program: Path, models: list[Model], runs: int) -> None:
    print_header("Model", "Turns", "wyrmind, s", "Mesa, s", "Times as fast")
    for model in models:
        pairs = [
            (play_ours(program, model, model.turns, 1)[0], play_mesa(model.mesa, model.turns, 1)[0])
            for _ in range(runs)
        ]
        seconds = [f"{median(side):.3f}" for side in zip(*pairs, strict=True)]
        ratio = median(theirs / ours for ours, theirs in pairs)
        print_row([f"`{model.game}`", f"{model.turns:,}", *seconds, f"{ratio:.3g}"])


def agree(ours: list[float], theirs: list[float]) -> bool:
    """Welch's test, which allows for a small number of seeds."""
    if variance(ours) == variance(theirs) == 0:
        return ours[0] == theirs[0]
    return bool(stats.ttest_ind(ours, theirs, equal_var=False).pvalue >= FALSE_ALARMS)


def summary(values: list[float]) -> str:
    margin = stats.t.ppf(0.975, len(values) - 1) * math.sqrt(variance(values) / len(values))
    decimals = max(0, 1 - math.floor(math.log10(margin))) if margin else 0
    return f"{mean(values):,.{decimals}f} ± {margin:,.{decimals}f}"


def check_agreement(program: Path, models: list[Model], count: int) -> None:
    print_header("Model", "Mean, with its 95% interval", "wyrmind", "Mesa", "Agree")
    seeds, failures = range(1, count + 1), []
    for model in models:
        turns = model.checked_turns or model.turns
        sides = (
            [play_ours(program, model, turns, seed)[1] for seed in seeds],
            [play_mesa(model.checked_mesa or model.mesa, turns, seed)[1] for seed in seeds],
        )
        for measure in model.measures:
            # A pile of food that outlasts the run has no turn in which it went.
            ours, theirs = ([float(end[measure]) for end in side if measure in end] for side in sides)
            if min(len(ours), len(theirs)) < 2:
                raise SystemExit(f"Fewer than two runs of {model.game} recorded {measure}.")
            is_same = agree(ours, theirs)
            names = f"`{model.game}`", f"`{measure}`"
            print_row([*names, summary(ours), summary(theirs), "yes" if is_same else "NO"])
            if not is_same:
                failures.append(f"{measure} in {model.game}")
    if failures:
        raise SystemExit(f"The sides disagree on {', '.join(failures)}.")


def main() -> None:
    games = [model.game for model in MODELS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=program_path)
    parser.add_argument("names", nargs="*", help=f"agreement, and any of: {', '.join(games)}")
    parser.add_argument("--runs", type=int, default=RUNS, help="how many ratios to take the median of")
    parser.add_argument("--seeds", type=int, default=20, help="how many seeds `agreement` plays")
    arguments = parser.parse_intermixed_args()
    names = set(arguments.names) - {"agreement"}
    if unknown := names - set(games):
        parser.error(f"there is no model {', '.join(sorted(unknown))}. There are: {', '.join(games)}")
    if arguments.runs < 1 or arguments.seeds < 2:
        parser.error("it takes at least one run, and two seeds")
    models = [model for model in MODELS if not names or model.game in names]
    if "agreement" in arguments.names:
        check_agreement(arguments.program, models, arguments.seeds)
    else:
        race(arguments.program, models, arguments.runs)


if __name__ == "__main__":
    main()
