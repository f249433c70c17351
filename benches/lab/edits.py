"""Times `compare`, `--coverage` and `test --watch`, each at two sizes.

Usage: python3 benches/lab/edits.py WYRMIND [compare] [coverage] [watch]

Times are seconds of CPU, each the median of five runs. `watch` needs Linux.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5


def cpu(command: list[str]) -> float:
    def once() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return statistics.median(once() for _ in range(RUNS))


def game(seeds: int) -> list[str]:
    return ["--seeds", f"1..{seeds}", "--turns", "100", "--jobs", "1"]


def compare(wyrmind: str) -> None:
    for seeds in (10, 100):
        both = cpu([wyrmind, "compare", "dungeon", "base", "thieves", *game(seeds)])
        one = cpu([wyrmind, "sweep", "dungeon", *game(seeds)])
        print(f"compare, {seeds} seeds: {both:.2f}, or {both / one:.2f} times a sweep of one version")


def coverage(wyrmind: str) -> None:
    for seeds in (4, 40):
        sweep = [wyrmind, "sweep", "dungeon", *game(seeds)]
        print(f"sweep, {seeds} seeds: {cpu(sweep):.2f}, and with coverage {cpu([*sweep, '--coverage']):.2f}")


def write_zoo(creatures: int) -> Path:
    """A pack in which each creature has a brain and a scenario of its own."""
    files = {"pack.yaml": "id: zoo\nversion: 0.1.0\napi: 1\n"}
    for n in range(creatures):
        files[f"content/c{n}.yaml"] = f"actors: {{ c{n}: {{ brain: c{n} }} }}"
        files[f"scripts/brains/c{n}.lua"] = "return function(me) return me:wander() end\n"
        scenario = f"legend: {{ c: c{n} }}, map: c.., turns: 100, seeds: 1..10, expect: [{{ did: move }}]"
        files[f"tests/c{n}.yaml"] = f"c{n} moves: {{ {scenario} }}"
    pack = Path(f"zoo{creatures}")
    for path, text in files.items():
        (pack / path).parent.mkdir(parents=True, exist_ok=True)
        (pack / path).write_text(text)
    return pack


def next_round(child: "subprocess.Popen[str]") -> float:
    """Waits until it waits again, and returns its CPU time so far."""
    assert child.stdout is not None
    next(line for line in child.stdout if line.startswith("Waiting"))
    fields = Path(f"/proc/{child.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def watch(wyrmind: str) -> None:
    for creatures in (20, 200):
        pack = write_zoo(creatures)
        with subprocess.Popen([wyrmind, "test", str(pack), "--watch"], stdout=subprocess.PIPE, text=True) as child:
            times = [next_round(child)]
            for _ in range(RUNS):
                with (pack / "scripts/brains/c0.lua").open("a") as brain:
                    brain.write("-- An edit.\n")
                times.append(next_round(child))
            child.terminate()
        save = statistics.median(after - before for before, after in zip(times, times[1:]))
        print(f"watch, {creatures} scenarios: {times[0]:.2f} for all, and {save:.2f} after a save")


def main() -> None:
    wyrmind = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["WYRMIND_HOME"] = folder
        for bench in (compare, coverage, watch):
            if bench.__name__ in sys.argv[2:] or not sys.argv[2:]:
                bench(wyrmind)


if __name__ == "__main__":
    main()
