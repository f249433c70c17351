"""Times fields, and their diffusion beside NumPy's.

    python benches/fields/race.py PROGRAM [maps | diffusion]

PROGRAM is a release build of wyrmind. Times are CPU time, and the sides take turns. Each figure is the median
of five.
"""

import os
import sys
from pathlib import Path
from statistics import median
from time import process_time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads would count against the peer.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "models"))

import numpy as np
from mesa_side.ants import block_sums, diffuse
from timing import RUNS, program_path, run

PACK = Path(__file__).resolve().parent


def per_turn(turns: int, **params: object) -> float:
    """The microseconds for each turn of the pack in this folder, without its start."""
    options = [word for name, value in params.items() for word in ("--set", f"{name}={value}")]
    whole, start = (
        run(program_path(sys.argv[1]), "field_bench", "--pack", PACK, "--turns", count, *options)[0]
        for count in (turns + 1, 1)
    )
    return 1e6 * (whole - start) / turns


def median_per_turn(turns: int, **params: object) -> float:
    return median(per_turn(turns, **params) for _ in range(RUNS))


def numpy_per_turn(turns: int, side: int) -> float:
    grid, sizes = np.random.default_rng(1).random((side, side)), block_sums(np.ones((side, side)))
    start = process_time()
    for _ in range(turns):
        diffuse(grid, 0.5, sizes)
    return 1e6 * (process_time() - start) / turns


def maps() -> None:
    for level in "open", "caves", "rooms", "wide":
        times = {work: median_per_turn(2000, level=level, work=work) for work in ("distances", "safety")}
        print(f"{level}, µs:", *(f"{work} {time:.0f}" for work, time in times.items()))
        for walkers, turns in (1, 1000), (100, 100):
            time = median_per_turn(turns, level=level, walkers=walkers) / walkers
            print(f"  a decision among {walkers}: {time:.1f}")


def diffusion() -> None:
    for level, side, turns in ("ants", 71, 10_000), ("square", 256, 1000), ("vast", 1000, 100):
        pairs = [
            (per_turn(turns, level=level, work="diffusion"), numpy_per_turn(turns, side)) for _ in range(RUNS)
        ]
        ours, theirs = (median(times) for times in zip(*pairs, strict=True))
        ratio = median(peer / mine for mine, peer in pairs)
        print(f"diffusion at {side}, µs: {ours:.3g} against {theirs:.3g}, {ratio:.2g} times as fast")


for part in maps, diffusion:
    if sys.argv[2:] in ([], [part.__name__]):
        part()
