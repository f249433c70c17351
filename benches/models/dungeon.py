"""Times a decision in the dungeon, with its share of the turn, in two programs that play the same pack.

    python benches/models/dungeon.py OLD NEW PACK [--runs N] [--seeds N] [--turns N]

OLD and NEW are release builds of wyrmind, and PACK is a checkout of OLD's source, whose root is the pack
`base`. The player's own brain plays. Times are CPU time, less that of a run of one turn, and the sides take
turns. A seed's history may differ a little between versions, so each side's own decisions are counted.
"""

import argparse
import shutil
import tempfile
from pathlib import Path
from statistics import median

from timing import RUNS, print_header, print_row, program_path, run

# The one upgrade step that the dungeon of 0.1.0 needs. That version ignores the new argument.
ARRIVAL = 'is_down and "upstairs" or "stairs")'
OPTIONAL_ARRIVAL = 'is_down and "upstairs" or "stairs", { optional = true })'


def copy_pack(source: Path, copy: Path) -> None:
    shutil.copy(source / "pack.yaml", copy)
    for folder in "content", "scripts", "art":
        if (source / folder).is_dir():
            shutil.copytree(source / folder, copy / folder)
    journey = copy / "scripts/lib/journey.lua"
    journey.write_bytes(journey.read_bytes().replace(ARRIVAL.encode(), OPTIONAL_ARRIVAL.encode()))


def play(program: Path, pack: Path, seed: int, turns: int) -> tuple[float, int]:
    """Returns the seconds and the decisions after the first turn."""
    (whole, end), (start, first) = (
        run(program, "dungeon", "--pack", pack, "--seed", seed, "--turns", count) for count in (turns, 1)
    )
    if len(end["packs"]) > 1:
        raise SystemExit(f"{program} loaded installed packs too. Run this with an empty home folder.")
    return whole - start, end["decisions"] - first["decisions"]


def compare(programs: list[Path], pack: Path, runs: int, seeds: int, turns: int) -> None:
    times: list[list[float]] = [[] for _ in programs]
    decisions = [0 for _ in programs]
    for _ in range(runs):
        games = [[play(program, pack, seed, turns) for program in programs] for seed in range(1, seeds + 1)]
        for nth, side in enumerate(zip(*games, strict=True)):
            decisions[nth] = sum(count for _, count in side)
            times[nth].append(1e6 * sum(seconds for seconds, _ in side) / decisions[nth])
    print_header("Program", "Decisions", "Microseconds a decision", "Times as fast")
    for name, count, own in zip(("Old", "New"), decisions, times, strict=True):
        ratio = median(old / time for old, time in zip(times[0], own, strict=True))
        print_row([name, f"{count:,}", f"{median(own):.3g}", f"{ratio:.3g}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old", type=program_path)
    parser.add_argument("new", type=program_path)
    parser.add_argument("pack", type=Path)
    parser.add_argument("--runs", type=int, default=RUNS, help="how many ratios to take the median of")
    parser.add_argument("--seeds", type=int, default=5, help="how many games make a run")
    parser.add_argument("--turns", type=int, default=2000, help="the most turns in a game")
    arguments = parser.parse_args()
    if min(arguments.runs, arguments.seeds) < 1 or arguments.turns < 2:
        parser.error("it takes at least one run, one seed and two turns")
    if not (arguments.pack / "scripts/lib/journey.lua").is_file():
        parser.error(f"{arguments.pack} does not hold the dungeon")
    with tempfile.TemporaryDirectory() as folder:
        copy_pack(arguments.pack, Path(folder))
        programs = [arguments.old, arguments.new]
        compare(programs, Path(folder), arguments.runs, arguments.seeds, arguments.turns)


if __name__ == "__main__":
    main()
