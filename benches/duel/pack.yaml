id: duel
version: 0.1.0
api: 1
description: A knight and a troll fight to the death. It is a small problem for `wyrmind tune`.
