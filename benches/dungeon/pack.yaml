id: dungeon_meter
version: 0.1.0
api: 1
description: Counts how the dungeon's fights go, as metrics for a sweep
license: MIT
