id: models
version: 0.1.0
api: 1
description: Models of several kinds, to time beside the same models in Mesa
license: MIT
