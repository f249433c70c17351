id: life
version: 0.1.0
api: 1
description: Conway's Game of Life, once as exclusive cases and once as a state machine
license: MIT
