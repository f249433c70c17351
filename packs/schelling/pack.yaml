id: schelling
version: 0.1.0
api: 1
description: Schelling's model, in which a mild wish for like neighbours divides a town
license: MIT
