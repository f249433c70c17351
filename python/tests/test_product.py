"""The wheel as a whole: its command, its examples and its manual."""

import contextlib
import io
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from conftest import GEMS, PACKAGE, command

import wyrmind


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_command_is_of_the_same_version():
    assert command("--version") == python("-m", "wyrmind", "--version") == f"wyrmind {wyrmind.__version__}\n"


def test_games_need_neither_gymnasium_nor_pettingzoo():
    script = "import sys, wyrmind; wyrmind.Game('tanks').advance(); print('gymnasium' in sys.modules)"
    assert python("-c", script) == "False\n"


def test_the_command_exports_a_program():
    command("export", GEMS, "--exe", "gems")
    assert subprocess.run([Path("gems").resolve(), "--help"], stdout=subprocess.PIPE).returncode == 0


def test_the_command_finds_its_web_runtime():
    command("export", GEMS, "--web", "gems.zip")
    assert "index.html" in zipfile.ZipFile("gems.zip").namelist()


def test_the_examples_pack_has_no_mistakes():
    assert "0 errors, 0 warnings" in command("check", GEMS)


def test_the_trained_miner_beats_chance():
    printed = python(PACKAGE / "examples" / "train.py", "5000")
    random, trained = map(float, re.findall(r"([\d.]+) ±", printed))
    assert trained > 2 * random
    assert "spider" in command("why", "miner.rec", "--actor=1", "--turn=1")


def test_the_calibration_finds_the_truth():
    found = re.findall(r": ([\d.]+) .* is ([\d.]+)", python(PACKAGE / "examples" / "calibrate.py"))
    assert len(found) == 2
    assert [float(value) for value, _ in found] == pytest.approx([float(it) for _, it in found], abs=0.02)


def test_the_manuals_examples_print_what_it_shows():
    page, names, printed = (PACKAGE.parent / "docs" / "python.md").read_text(), {}, io.StringIO()
    blocks = re.findall(r"^```(python.*?)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert blocks
    for kind, text in blocks:
        if kind == "python output":
            assert re.fullmatch(re.escape(text).replace("…", ".*"), printed.getvalue(), re.DOTALL)
        else:
            with contextlib.redirect_stdout(printed := io.StringIO()):
                exec(text, names)
