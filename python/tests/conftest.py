import subprocess
import sysconfig
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1]
GEMS = PACKAGE / "examples" / "gems"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    """Each test runs away from the checkout, and from the user's own packs."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WYRMIND_HOME", str(tmp_path / "home"))


def command(*arguments):
    """Runs the `wyrmind` that the wheel installed, and gives what it printed."""
    program = Path(sysconfig.get_path("scripts")) / "wyrmind"
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def make_pack(rows, actors, game="", **scripts):
    """Writes the pack `demo`, whose game is `demo`. `brains_a="..."` is the script brains/a.lua."""
    legend = ", ".join(f"{glyph}: {{ actor: {glyph} }}" for glyph in actors)
    kinds = ", ".join(f"{glyph}: {{ {fields} }}" for glyph, fields in actors.items())
    drawing = "".join(f"      {row}\n" for row in rows.split())
    files = {
        "pack.yaml": "id: demo\nversion: 0.1.0\napi: 1\n",
        "content/demo.yaml": f"actors: {{ {kinds} }}\ngames: {{ demo: {{ start: yard, {game} }} }}\n"
        f"levels:\n  yard:\n    legend: {{ {legend} }}\n    map: |\n{drawing}",
        **{f"scripts/{name.replace('_', '/', 1)}.lua": text for name, text in scripts.items()},
    }
    for name, text in files.items():
        path = Path("demo", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return Path("demo")
