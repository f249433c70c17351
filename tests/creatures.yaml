a bug follows the player:
  legend: { b: bug }
  map: |
    #########
    #.@.b...#
    #########
  keys: ".h..."
  expect:
    - { actor: bug, chose: infatuation, turn: 1 }
    - { actor: bug, distance: { player: 1 } }
    - { actor: player, stats: { hp: 20 }, when: always }

a snake leaves by the door, and remembers it:
  legend: { s: snake, "'": door }
  map: |
    #######
    #s.'..#
    #######
  seeds: 1..20
  expect:
    - { actor: snake, at: [3, 1], turn: 3 }
    - { actor: snake, remembers: doors, fact: [3, 1] }
