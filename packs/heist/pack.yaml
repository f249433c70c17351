id: heist
version: 0.1.0
api: 1
description: Steal a crown from a museum, between the lanterns of the night watch
license: MIT
