"""Runs wyrmind from outside and times it, and prints tables."""

import json
import resource
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RUNS = 5


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def program_path(text: str) -> Path:
    return Path(text).resolve()


def run(program: Path, *arguments: object) -> tuple[float, dict[str, Any]]:
    """Returns the CPU seconds of a whole `wyrmind run`, and its report."""
    command = [str(word) for word in (program, "run", *arguments, "--json")]
    before = children_seconds()
    # This folder's parent is not a pack, so no pack is loaded by accident.
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=HERE.parent, check=False)
    seconds = children_seconds() - before
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command[:3])} failed:\n{done.stderr or done.stdout}")
    return seconds, json.loads(done.stdout)


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(titles)
    print("|---" * len(titles) + "|")
