a wolf walks round water:
  legend: { w: wolf, "~": water }
  map: |
    ..~~~..
    w.~~~.@
    ..~~~..
    .......
  expect:
    - { actor: wolf, chose: bite, within: 10 }

a wolf goes to where it last saw the player, and looks round the corner:
  legend: { w: wolf, "'": door }
  map: |
    w......@'.
    ########..
    ########.#
    ########.#
    ########..
  keys: "lljhjjjl"
  turns: 25
  expect:
    - { actor: wolf, remembers: last saw player, when: always }
    - { actor: wolf, chose: prowl, when: never }
    - { actor: wolf, distance: { player: "< 2" }, when: ever }

a hurt wolf runs past a dead end:
  legend: { w: { actor: wolf, stats: { hp: 2 } } }
  map: |
    ....w...........
    ####.###########
    ####@###########
  turns: 5
  expect:
    - { actor: wolf, at: [9, 0], chose: flee, turn: 5 }

a cornered wolf bites:
  legend: { w: { actor: wolf, stats: { hp: 2 } } }
  map: |
    w@..
  expect:
    - { actor: wolf, chose: bite, turn: 1 }

wolves queue in a corridor:
  legend: { w: wolf }
  map: |
    ww...@
  turns: 6
  expect:
    - { actor: wolf, did: swap, when: never }
    - { actor: 1, at: [3, 0] }
