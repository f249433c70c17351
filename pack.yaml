id: base
version: 0.1.0
api: 1
description: The dungeon, and the tiles and behaviours that other packs build on
license: MIT
