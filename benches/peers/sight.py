"""libtcod's symmetric shadowcasting, called in C without python-tcod's wrapper.

libtcod clears and trims its whole map on every call, so it is given only the square that can be in view.
"""

from time import process_time

import numpy as np
import tcod
from serve import serve
from tcod.cffi import ffi, lib

ALGORITHM = lib.FOV_SYMMETRIC_SHADOWCAST

# Each viewer's surroundings, as libtcod's cells: transparent, walkable and in view.
squares = []
radius = 0


def name():
    return f"libtcod, tcod {tcod.__version__}"


def load(rows, viewers, new_radius):
    global squares, radius
    radius, side = new_radius, 2 * new_radius + 1
    cells = np.zeros((len(rows) + side, len(rows[0]) + side, 3), np.uint8)
    cells[radius : -radius - 1, radius : -radius - 1, 0] = [[cell == "." for cell in row] for row in rows]
    squares = [cells[y : y + side, x : x + side].tobytes() for x, y in viewers]


def new_map(side):
    return ffi.gc(lib.TCOD_map_new(side, side), lib.TCOD_map_delete)


def look(square, into, on, centre):
    ffi.memmove(into.cells, square, len(square))
    # Its disc leaves out the radius itself. One more takes in all of ours, at no further cost.
    lib.TCOD_map_compute_fov(on, centre, centre, radius + 1, True, ALGORITHM)


def views():
    """Each viewer's square in reading order, with a 1 for each cell in view."""
    view, found = new_map(2 * radius + 1), []
    for square in squares:
        look(square, view, view, radius)
        found.append("".join(map(str, ffi.buffer(view.cells, len(square))[:][2::3])))
    return found


def time(is_idle):
    """Seconds for each viewer. An idle pass does all the same, but looks at a map of one cell."""
    view = new_map(2 * radius + 1)
    on, centre = (new_map(1), 0) if is_idle else (view, radius)
    start = process_time()
    for square in squares:
        look(square, view, on, centre)
    return (process_time() - start) / len(squares)


serve(name, load, views, time)
