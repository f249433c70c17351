id: domworld
version: 0.1.0
api: 1
description: Hemelrijk's DomWorld, in which fights sort a troop of monkeys into ranks
license: MIT
