id: sugarscape
version: 0.1.0
api: 1
description: Foragers on two hills of sugar, among whom wealth grows unequal
license: MIT
