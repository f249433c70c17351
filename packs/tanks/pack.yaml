id: tanks
version: 0.1.0
api: 1
description: Two teams of tanks and a headquarters each, in real time, with five bots to beat
license: MIT
