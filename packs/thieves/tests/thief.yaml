a thief steals and runs:
  legend: { t: thief }
  map: |
    ############
    #@...t.....#
    ############
  setup: world:give(world.player, world:spawn("swag", world.player.pos))
  expect:
    - { actor: thief, chose: steal, message: steals the bag of swag, within: 4 }
    - { actor: thief, carries: swag, distance: { player: "> 5" } }

a thief goes round the place where it was hurt:
  legend: { t: thief }
  map: |
    #########
    #.......#
    #@.....t#
    #########
  setup: |
    world:give(world.player, world:spawn("swag", world.player.pos))
    world:place(thing(2), pos(4, 2))
    world:emit(thing(2), "hurt", world.player)
    world:place(thing(2), pos(7, 2))
  turns: 5
  expect:
    - { actor: thief, remembers: hurt at, fact: [4, 2], at: [4, 1], when: ever }
    - { actor: thief, at: [4, 2], when: never }

a thief with nobody to rob loiters:
  legend: { t: thief }
  map: "..t.."
  expect:
    - { actor: thief, chose: loiter, turn: 1 }

a wolf mauls a thief:
  legend: { t: thief, w: wolf }
  map: |
    ####
    #wt#
    ####
  expect:
    - { actor: wolf, chose: maul, turn: 1 }
