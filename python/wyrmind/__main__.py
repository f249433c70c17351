"""`python -m wyrmind` runs the command, even where its folder is not on the PATH."""

import importlib.metadata
import os
import subprocess
import sys

if __name__ == "__main__":
    files = importlib.metadata.files("wyrmind") or []
    command = next(str(file.locate()) for file in files if file.name in ("wyrmind", "wyrmind.exe"))
    if os.name == "nt":
        sys.exit(subprocess.call([command, *sys.argv[1:]]))
    os.execv(command, [command, *sys.argv[1:]])
