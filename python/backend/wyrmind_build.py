"""Builds the wheel with maturin, once the native command and the web runtime are staged for it.

WYRMIND_PROFILE names Cargo's profile, in place of `release`. WYRMIND_WEB names a folder that
`wasm/build` has filled. Without it the runtime is built if Emscripten is installed, and else left out.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

PACKAGE = Path(__file__).resolve().parents[1]
STAGED = PACKAGE / "staged"
# The command looks for the web runtime here, beside the folder that it is in itself.
SHARED = STAGED / "data" / "share" / "wyrmind"
RUNTIME_FILES = ["wyrmind-web.js", "wyrmind_web.wasm"]


def stage_command(profile: str) -> Path:
    """It is the real binary and no launcher, since `export --exe` copies the program that is running."""
    # Naming both packages gives the engine the features that it has in the module, so it is built once.
    build = ["cargo", "build", "--locked", "--profile", profile, "--bin", "wyrmind"]
    build += ["-p", "wyrmind", "-p", "wyrmind-python", "--message-format", "json-render-diagnostics"]
    lines = subprocess.run(build, cwd=PACKAGE, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    (command,) = filter(None, (json.loads(line).get("executable") for line in lines))
    (STAGED / "scripts").mkdir(parents=True)
    return Path(shutil.copy(command, STAGED / "scripts"))


def stage_runtime() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = os.environ.get("WYRMIND_WEB")
        if not folder and not shutil.which("emcc"):
            print("warning: emcc is not on the PATH, so this wheel cannot `export --web`", file=sys.stderr)
            return
        if not folder:
            subprocess.run(["bash", PACKAGE.parent / "wasm" / "build", scratch], check=True)
        for name in RUNTIME_FILES:
            shutil.copy(Path(folder or scratch) / name, SHARED)


def check_runtime(runtime: Path, command: Path) -> None:
    """The command takes only a runtime that was built from the same source, and both carry its stamp."""
    stamp = re.search(rb"wyrmind web runtime \S+ \([0-9a-f]+\)", runtime.read_bytes())
    if not stamp or stamp[0] not in command.read_bytes():
        raise SystemExit("error: the web runtime was built from other source: run wasm/build again")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    profile = os.environ.get("WYRMIND_PROFILE", "release")
    arguments = [*maturin.get_maturin_pep517_args(config_settings), "--locked", "--profile", profile]
    shutil.rmtree(STAGED, ignore_errors=True)
    try:
        SHARED.mkdir(parents=True)
        for notice in [*PACKAGE.parent.glob("LICENSE"), *PACKAGE.parent.glob("NOTICES*")]:
            shutil.copy(notice, SHARED)
        stage_runtime()
        command = stage_command(profile)
        for runtime in SHARED.glob("*.wasm"):
            check_runtime(runtime, command)
        return str(
            maturin.build_wheel(wheel_directory, {"maturin.build-args": arguments}, metadata_directory)
        )
    finally:
        shutil.rmtree(STAGED, ignore_errors=True)


class UnsupportedOperation(Exception):  # noqa: N818, since PEP 517 gives it this name
    """This backend cannot make what was asked for."""


def build_sdist(sdist_directory: str, config_settings: Mapping[str, Any] | None = None) -> str:
    raise UnsupportedOperation("the wheel needs the whole repository: build it from a checkout")
