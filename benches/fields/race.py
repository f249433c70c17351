"""Times fields beside NumPy, and the models that use them beside Mesa.

    python benches/fields/race.py PROGRAM [maps | diffusion | models | agreement]

PROGRAM is a release build of wyrmind. Times are CPU time, and the sides take turns. Each figure is the median of five.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
from pathlib import Path
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads would count against the peer.

import numpy as np
from mesa_models import block_sums, diffuse, play

HERE = Path(__file__).resolve().parent
RUNS = 5


def run(game, turns, *options):
    """Gives the CPU seconds of a whole `wyrmind run`, and its report."""
    pack = HERE if game == "field_bench" else HERE.parent.parent / "packs" / game
    command = [sys.argv[1], "run", game, "--pack", pack, "--turns", str(turns), "--json", *options]
    spent = lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    before = spent()
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return spent() - before, report


def per_turn(turns, **params):
    """The seconds for each turn of the pack in this folder, without its start."""
    options = [word for name, value in params.items() for word in ("--set", f"{name}={value}")]
    return (run("field_bench", turns + 1, *options)[0] - run("field_bench", 1, *options)[0]) / turns


def timed(work, times=1):
    start = process_time()
    for _ in range(times):
        work()
    return (process_time() - start) / times


def race(name, unit, ours, theirs):
    pairs = [(ours(), theirs()) for _ in range(RUNS)]
    mine, peer = (statistics.median(side) * unit for side in zip(*pairs))
    print(f"{name}: {mine:.3g} against {peer:.3g}, {statistics.median(b / a for a, b in pairs):.2g} times as fast")


def maps():
    median = lambda turns, **params: 1e6 * statistics.median(per_turn(turns, **params) for _ in range(RUNS))
    for level in "open", "caves", "rooms", "wide":
        print(f"{level}, µs:", *(f"{work} {median(2000, level=level, work=work):.0f}" for work in ("distances", "safety")))
        for walkers in 1, 100:
            print(f"  a decision among {walkers}: {median(1000 if walkers == 1 else 100, level=level, walkers=walkers) / walkers:.1f}")


def diffusion():
    for level, side, turns in ("ants", 71, 10_000), ("square", 256, 1000), ("vast", 1000, 100):
        grid, sizes = np.random.default_rng(1).random((side, side)), block_sums(np.ones((side, side)))
        ours = lambda: per_turn(turns, level=level, work="diffusion")
        race(f"diffusion at {side}, µs", 1e6, ours, lambda: timed(lambda: diffuse(grid, 0.5, sizes), turns))


def models():
    for game, turns in ("ants", 1000), ("sugarscape", 500):
        race(f"{game}, s", 1, lambda: run(game, turns)[0], lambda: timed(lambda: play(game, 1, turns)))


def agreement():
    seeds = range(1, 41)
    for game, turns, metrics in ("ants", 2500, ["near_gone", "middle_gone", "far_gone"]), ("sugarscape", 200, ["gini", "wealth"]):
        sides = {
            "wyrmind": [run(game, turns, "--seed", str(seed))[1]["metrics"] for seed in seeds],
            "Mesa": [play(game, seed, turns) for seed in seeds],
        }
        for side, results in sides.items():
            for metric in metrics:
                values = [result[metric] for result in results if metric in result]
                print(f"{game}, {side}, {metric}: {statistics.mean(values):.4g}, deviation {statistics.stdev(values):.3g}, {len(values)} seeds")


for part in maps, diffusion, models, agreement:
    if sys.argv[2:] in ([], [part.__name__]):
        part()
