id: field_bench
version: 0.1.0
api: 1
description: The work that race.py times
license: MIT
