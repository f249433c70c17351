id: "my_pack"
version: 0.1.0
api: 1
description: An imp who wants a closer look at you, but not too close
