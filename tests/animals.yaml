# These two differ only in the wolves' brain. Lone wolves bunch on the near side, and never get the pincer.
flanking wolves take over 80 hp in 15 turns:
  game: dungeon
  legend: { w: wolf }
  map: &clearing |
    ################
    #..............#
    #..............#
    #.........w....#
    #....@.....w...#
    #.........w....#
    #..............#
    #..............#
    ################
  params: { hp: 100 }
  turns: 15
  seeds: 1..10
  expect:
    - { actor: wolf, chose: flank }
    - { actor: player, stats: { hp: "< 20" } }

the same wolves, hunting alone, take under 70:
  game: dungeon
  legend: { w: { actor: wolf, brain: lone_wolf } }
  map: *clearing
  params: { hp: 100 }
  turns: 15
  seeds: 1..10
  expect:
    - { actor: wolf, did: melee }
    - { actor: player, stats: { hp: "> 30" } }

a wolf prefers meat to the player:
  game: dungeon
  legend: { w: wolf, "%": meat }
  map: |
    ##########
    #@...w.%.#
    ##########
  turns: 6
  expect:
    - { actor: wolf, did: feed }
    - { actor: player, stats: { hp: 30 } }

a lynx brings down a deer, eats it, and ignores the player:
  game: dungeon
  legend: { f: { actor: lynx, stats: { hunger: 60 } }, D: deer }
  map: |
    ############
    #f...@.....#
    #......D...#
    #..........#
    ############
  turns: 50
  seeds: 1..5
  expect:
    - { actor: deer, chose: flee }
    - { actor: lynx, did: feed }
    - { actor: lynx, chose: rest, turn: 50 }
    - { actor: player, stats: { hp: 30 } }

a deer grazes beside the player:
  game: dungeon
  legend: { D: { actor: deer, stats: { hunger: 50 } }, ",": moss }
  map: |
    #######
    #@,..D#
    #######
  expect:
    - { actor: deer, did: feed, at: [2, 1] }

the hound goes round to pin a foe:
  game: dungeon
  legend: { d: hound, o: { actor: orc, brain: sleeper, stats: { sleepy: 0, hp: 30 } } }
  map: |
    ########
    #......#
    #......#
    #..@o..#
    #......#
    #.d....#
    ########
  keys: .....l
  expect:
    - { actor: hound, chose: flank }
    - { message: You flank the orc for 4 }

the hound lets sleepers lie:
  game: dungeon
  legend: { d: hound, o: { actor: orc, stats: { sleepy: 1 } } }
  map: |
    ######
    #@do.#
    ######
  expect:
    - { actor: orc, stats: { mood: asleep } }
