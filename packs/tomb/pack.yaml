id: tomb
version: 0.1.0
api: 1
description: A classic roguelike in under 500 lines, with a town, a shop and a tomb that has no bottom
license: MIT
