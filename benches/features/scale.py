"""Times features at a small size and at ten times that size.

    python3 benches/features/scale.py PROGRAM [NAME ...] [--runs N]

PROGRAM is a release build of wyrmind. A NAME picks the rows whose names contain it. A time is CPU time,
less that of the same command at its least size. Memory is the peak of the whole process, from GNU time.
"""

import argparse
import os
import random
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "models"))

from timing import RUNS, children_seconds, print_header, print_row, program_path

PACK = Path(__file__).resolve().parent
Words = list[object]


def sets(values: Mapping[str, object]) -> Words:
    return [f"--set={name}={value}" for name, value in values.items()]


def game(turns: int, *more: object, **params: object) -> Words:
    return ["run", "features", "--pack", PACK, "--json", "--turns", turns, *more, *sets(params)]


def area(cells: int) -> str:
    side = max(8, round(cells**0.5))
    return f"--set=hall.size=[{side}, {side}]"


def crowd(pawns: int, turns: int, *more: object, **params: object) -> Words:
    """The level grows with the crowd, so that each pawn has as many neighbours."""
    return game(turns, area(20 * pawns), "--set=host.sight=6", *more, pawns=pawns, **params)


def write_pack(name: str, files: Mapping[str, bytes]) -> Path:
    for path, data in {"pack.yaml": f"id: {name}\nversion: 0.1.0\napi: 1\n".encode(), **files}.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(data)
    return Path(name)


def png(side: int, seed: int) -> bytes:
    """Grey noise, which is the hardest picture to compress."""
    noise = random.Random(seed)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + noise.randbytes(side) for _ in range(side)), 1),
        b"IEND",
    )
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def zoo(kinds: int, side: int = 16) -> Path:
    """A game with many kinds of actor, each of which has a PNG."""
    actors = "".join(f"  k{n}: {{ sprite: k{n}, stats: {{ hp: 1 }} }}\n" for n in range(kinds))
    rest = "levels: { pen: { size: [8, 8] } }\ngames: { zoo: { start: pen, player: k0 } }\n"
    files = {f"art/k{n}.png": png(side, n) for n in range(kinds)}
    return write_pack(
        f"zoo_{kinds}_{side}", {**files, "content/zoo.yaml": f"actors:\n{actors}{rest}".encode()}
    )


def overrides(count: int) -> Words:
    return ["run", zoo(5000), "--turns", 1, *sets({f"k{n}.stats.hp": 2 for n in range(count)})]


def tune(runs: int, values: int) -> Words:
    ranges = sets({f"k{n}.stats.hp": "1..50" for n in range(values)})
    search = ["--metric", "turns", "--most", "--runs", runs, "--check", 10, "--turns", 5, "--jobs", 1]
    return ["tune", "zoo", "--pack", zoo(20), *ranges, *search]


def points(count: int) -> Words:
    table = Path(f"points_{count}.csv")
    table.write_text("count\n" + "".join(f"{n}\n" for n in range(count)), encoding="utf-8")
    return [
        "sweep",
        "features",
        "--pack",
        PACK,
        "--points",
        table,
        "--seeds",
        "1..1",
        "--turns",
        1,
        "--jobs",
        1,
    ]


def arena(entrants: int, seeds: int) -> Words:
    brain = {"scripts/brains/bot.lua": b"return function(me) return me:wander() end\n"}
    folders = [write_pack(f"entrant_{n}", brain) for n in range(entrants)]
    matches = ["--seeds", f"1..{seeds}", "--turns", 20, "--jobs", 1]
    return ["arena", "bout", "--pack", PACK, *matches, "--brains", *folders]


class Row(NamedTuple):
    name: str
    work: str  # The two sizes go in place of {}.
    small: int
    command: Callable[[int], Words]
    least: int = 0


def each_turn(name: str, work: str, small: int, turns: int, *more: object) -> Row:
    return Row(name, work, small, lambda n: game(turns, *more, work=name, count=n))


def with_crowd(name: str, work: str, small: int, turns: int, /, *more: object, **params: object) -> Row:
    return Row(name, work, small, lambda n: crowd(n, turns, *more, **params))


SEEN, SHOT = "--set=pawn.knows=seen", "--screenshot=screen.svg"

ROWS = [
    each_turn("questions", "{} questions in each of 100 turns", 90, 100),
    each_turn("options", "A question of {} options in each of 200 turns", 100, 200),
    Row(
        "dialogue",
        "{} questions, answered by `--keys`",
        5000,
        lambda n: game(1, "--set=host.sight=6", "--keys", "a" * n, work="dialogue"),
        1,
    ),
    each_turn("animations", "{} animations in each of 1,000 turns, with no screen", 200, 1000),
    each_turn("text", "{} coloured messages in each of 100 turns", 200, 100),
    each_turn("unlocks", "{} entries of the profile, written in each of 50 turns", 1000, 50),
    Row("scores", "A list in the profile that grows for {} turns", 300, lambda n: game(n, work="scores"), 1),
    each_turn("metrics", "{} metrics, read and written in each of 10 turns", 100, 10),
    Row(
        "companions",
        "{} companions, on 20 trips by `go_to`",
        100,
        lambda n: game(20, work="companions", pawns=n),
    ),
    with_crowd("spend", "`world:spend` on {} actors, 100 turns", 1000, 100, work="spend"),
    with_crowd("tree actors", "{} actors on a parallel with decorators, 30 turns", 500, 30, brain="tree"),
    Row(
        "tree width",
        "A parallel of {} decorated branches, 2,000 turns",
        10,
        lambda n: game(2000, f"--set=tree.width={n}", lead="tree"),
        1,
    ),
    with_crowd("goap actors", "{} actors on `lib/goap`, 10 turns", 200, 10, brain="planner"),
    Row(
        "goap length",
        "A plan of {} actions, 2,000 turns",
        3,
        lambda n: game(2000, f"--set=planner.length={n}", lead="planner"),
        1,
    ),
    Row(
        "goap ways",
        "{} actions for each of a plan's three steps, 500 turns",
        20,
        lambda n: game(500, f"--set=planner.ways={n}", lead="planner"),
        1,
    ),
    with_crowd("seen actors", "{} explorers with `knows: seen`, 20 turns", 100, 20, SEEN, brain="scout"),
    Row(
        "seen level",
        "20 such explorers among {} cells, 100 turns",
        40_000,
        lambda n: game(100, area(n), SEEN, pawns=20 if n else 0, brain="scout"),
    ),
    with_crowd("cones", "{} actors with `fov: 90`, 30 turns", 1000, 30, "--set=pawn.fov=90", brain="watch"),
    with_crowd(
        "relations actors",
        "{} actors who add a relation in each of 20 turns, as a tenth die",
        500,
        20,
        brain="watch",
        work="grudges",
    ),
    with_crowd("relations teams", "{} teams with relations, 30 turns", 500, 30, brain="watch", work="teams"),
    Row(
        "imagine seen",
        "`imagine` with {} actors in sight, 500 turns",
        100,
        lambda n: game(500, pawns=n, lead="seer"),
    ),
    with_crowd("imagine crowd", "{} actors who all `imagine`, 10 turns", 200, 10, brain="seer"),
    Row(
        "influence",
        "`lib/influence` of {} sources at 80x50, 50 turns",
        30,
        lambda n: game(50, pawns=n, lead="general"),
    ),
    each_turn("lights", "A screenshot with {} sources of `lib/light`", 300, 1, SHOT),
    each_turn("panel", "A screenshot with {} lines in a panel", 190, 1, SHOT),
    Row("art check", "`check` of {} small PNGs", 500, lambda n: ["check", zoo(n)], 1),
    Row("art pack", "`pack` of {} small PNGs", 500, lambda n: ["pack", zoo(n), "-o", "zoo.zip"], 1),
    Row(
        "art pixels",
        "`pack` of one PNG of {} pixels",
        700_000,
        lambda n: ["pack", zoo(1, round(n**0.5)), "-o", "zoo.zip"],
        256,
    ),
    Row(
        "export",
        "`export --exe` of {} small PNGs",
        1000,
        lambda n: ["export", zoo(n), "--exe", f"game_{n}"],
        1,
    ),
    Row("set", "`--set` of {} definitions", 500, overrides),
    Row("points", "`sweep --points` of {} rows", 200, points, 1),
    Row("tune runs", "`tune` of one value, in {} runs", 300, lambda n: tune(n, 1), 30),
    Row("tune values", "`tune` of {} values, in 1,000 runs", 2, lambda n: tune(1000, n), 1),
    Row(
        "arena entrants", "An arena of {} folders, which is 12 and 1,560 matches", 4, lambda n: arena(n, 1), 1
    ),
    Row("arena seeds", "An arena of two folders and {} seeds", 100, lambda n: arena(2, n), 1),
    with_crowd("run profile", "`run --profile` of {} actors, 20 turns", 500, 20, "--profile", brain="watch"),
    with_crowd(
        "run trace", "`run --trace` of {} actors, 20 turns", 300, 20, "--trace=trace.jsonl", brain="watch"
    ),
]


def measure(program: Path, words: Words) -> tuple[float, float]:
    """Returns the CPU milliseconds of one command, and its peak memory in MB."""
    command = [str(word) for word in ("/usr/bin/time", "--format=%M", program, *words)]
    before = children_seconds()
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    seconds = children_seconds() - before
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command[2:20])} failed:\n{done.stderr}{done.stdout[:2000]}")
    return seconds * 1000, int(done.stderr.split()[-1]) / 1024


def time_row(program: Path, row: Row, runs: int) -> list[str]:
    commands = [row.command(size) for size in (row.least, row.small, 10 * row.small)]
    rounds = [[measure(program, command) for command in commands] for _ in range(runs)]
    start, small, large = (median(each[nth][0] for each in rounds) for nth in range(3))
    peaks = (f"{median(each[nth][1] for each in rounds):.0f}" for nth in (1, 2))
    small, large = max(0, small - start), max(0, large - start)
    ratio = f"{large / small:.1f}" if small >= 2 else "too quick"
    sizes = f"{row.small:,} and {10 * row.small:,}"
    return [row.work.format(sizes), f"{small:,.0f}", f"{large:,.0f}", ratio, " and ".join(peaks)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("program", type=program_path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=RUNS)
    options = parser.parse_intermixed_args()
    rows = [row for row in ROWS if any(name in row.name for name in options.names or [""])]
    if not rows:
        parser.error("no row has that name. The names are: " + ", ".join(row.name for row in ROWS))
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["WYRMIND_HOME"] = str(Path(folder, "home"))
        print_header("The work", "Small, ms", "Ten times larger, ms", "Ratio", "Peak MB")
        for row in rows:
            print_row(time_row(options.program, row, options.runs))


if __name__ == "__main__":
    main()
