a door opens only to its own key:
  game: heist
  legend: { "-": brass_key, B: brass_door, V: vault_door }
  map: |
    #######
    #@-BV.#
    #######
  keys: lllll
  expect:
    - { actor: player, at: [3, 1] }
    - { tile: { vault_door: [4, 1] } }

the sergeant's key can be lifted from behind:
  game: heist
  legend: { S: { actor: sergeant, facing: [1, 0] } }
  map: |
    ######
    #@S..#
    ######
  keys: l
  expect:
    - { actor: player, carries: vault_key }

but not to his face:
  game: heist
  legend: { S: { actor: sergeant, facing: [-1, 0] } }
  map: |
    ######
    #@S..#
    ######
  keys: .l
  expect:
    - { actor: player, carries: vault_key, when: never }

the window is no way out without the crown:
  game: heist
  legend: { "<": window, "*": crown, $: { item: jewel, stats: { worth: 50 } }, W: watchman }
  map: |
    #######
    <@$*#W#
    #######
  keys: hlllhhh
  expect:
    - { message: without the crown, turn: 1 }
    - { actor: watchman, remembers: shared.alarm, turn: 4 }
    - { outcome: escaped, metrics: { haul: 1050 } }

the burglar's own brain does the job in order:
  game: heist
  legend:
    "<": window
    "-": brass_key
    "*": crown
    B: brass_door
    V: vault_door
    S: { actor: sergeant, facing: [1, 0], brain: sleeper } # base's
  map: |
    #########
    #*#######
    #V#######
    <@-B.S..#
    #########
  autoplay: true
  turns: 30
  expect:
    - { actor: player, did: pickpocket }
    - { outcome: escaped }
