a watchman does not see behind him:
  game: heist
  legend: { W: { actor: watchman, facing: [-1, 0] } }
  map: |
    #######
    #...W@#
    #######
  turns: 1
  expect:
    - { actor: watchman, remembers: suspicion, when: never }
    - { actor: watchman, lua: "table.find(me.beam, pos(2, 1)) ~= nil" }

suspicion fades once the burglar is out of the light:
  game: heist
  legend: { W: { actor: watchman, facing: [-1, 0] }, '"': curtain }
  map: |
    #########
    #"@....W#
    #########
  keys: ".h"
  turns: 12
  expect:
    - { actor: watchman, remembers: suspicion, turn: 2 }
    - { actor: watchman, remembers: suspicion, count: 0 }
    - { message: whistle, when: never }

a whistle brings a watchman who saw nothing:
  game: heist
  legend: { W: { actor: watchman, facing: [-1, 0] }, S: sergeant, "=": closed_door }
  map: |
    #################
    #@...W..=......S#
    #################
  turns: 12
  seeds: 1..10
  expect:
    - { actor: watchman, did: whistle, within: 4 }
    - { actor: sergeant, remembers: shared.alarm, chose: investigate }
    - { screen: alarm, when: ever }
    - { outcome: caught }

a creaking board is heard round a corner:
  game: heist
  legend: { W: watchman, _: boards }
  map: |
    ######
    #@_..#
    ####.#
    ####W#
    ######
  keys: l
  expect:
    - { actor: watchman, remembers: lead, fact: [2, 1] }

but not through a wall:
  game: heist
  legend: { W: watchman, _: boards }
  map: |
    ######
    #@_#W#
    ######
  keys: l
  expect:
    - { message: creaks }
    - { actor: watchman, remembers: lead, when: never }

a coin draws a watchman from his post:
  game: heist
  legend: { W: { actor: watchman, facing: [0, 1] }, '"': curtain }
  map: |
    ##########
    #@"......#
    ########.#
    ########W#
    ##########
  keys: tllll.
  turns: 8
  expect:
    - { actor: player, stats: { coins: 2 } }
    - { actor: watchman, at: [6, 1], when: ever }

a watchman walks his round and faces the way that he goes:
  game: heist
  legend: { W: { actor: watchman, stats: { round: [[6, 1], [3, 1]] } } }
  map: |
    ########
    #@#W...#
    ########
  turns: 30
  seeds: 1..5
  expect:
    - { actor: watchman, at: [6, 1], lua: "me.facing == pos(1, 0)", when: ever }
    - { actor: watchman, at: [3, 1], lua: "me.facing == pos(-1, 0)", when: ever }
