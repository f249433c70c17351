id: wolf_sheep
version: 0.1.0
api: 1
description: Wolves eat sheep, sheep eat grass, and grass grows back
license: MIT
