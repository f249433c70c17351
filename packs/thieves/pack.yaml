id: thieves
version: 0.1.0
api: 1
description: Thieves who pick your pockets and run, and wolves who have no love for them
license: MIT
