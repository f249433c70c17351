id: tyrrell
version: 0.1.0
api: 1
description: After Tyrrell's simulated environment, in which one animal with many needs is scored on its matings
license: MIT
