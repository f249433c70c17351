id: ants
version: 0.1.0
api: 1
description: A colony finds the nearest food first, by nothing but scent
license: MIT
