walking into a door opens it:
  game: dungeon
  legend: { "+": closed_door }
  map: |
    #####
    #@+.#
    #####
  keys: "lllch"
  expect:
    - { actor: player, did: open, at: [1, 1], turn: 1 }
    - { actor: player, at: [3, 1], tile: { closed_door: [2, 1] } }
