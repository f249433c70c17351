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

hasty steps wake a sleeper:
  game: dungeon
  legend: &sleeper { o: { actor: orc, stats: { sleepy: 1 } } }
  map: &bedroom |
    #######
    #@..o.#
    #######
  keys: ll
  expect:
    - { message: The orc stirs, turn: 1 }
    - { message: The orc wakes, turn: 2 }

one who lets it settle can backstab it:
  game: dungeon
  legend: *sleeper
  map: *bedroom
  keys: l..ll
  expect:
    - { message: "You backstab the orc for 9, and it dies" }

loot is picked up, stacked and worn:
  game: dungeon
  legend: { "!": healing_potion, ")": sword, T: war_hammer }
  map: |
    ######
    #@!)T#
    ######
  keys: lllag
  expect:
    - { actor: player, stats: { attack: 5 }, turn: 3 }
    - { actor: player, stats: { attack: 7 } }
    - { actor: healing_potion, count: 1, stats: { quantity: 2 } }

an arrow strikes whoever is first in its way:
  game: dungeon
  legend: { D: { actor: deer, stats: { hp: 20 } }, o: { actor: orc, stats: { sleepy: 1 } } }
  map: |
    ########
    #@.D.o.#
    ########
  keys: f. # The cursor starts on the orc, since the deer is no danger.
  expect:
    - { actor: deer, stats: { hp: 16 } }
    - { actor: orc, stats: { hp: 9 } }

haste doubles speed, and wears off:
  game: dungeon
  params: { kit: [haste_potion] }
  map: "@."
  keys: aa
  turns: 14
  expect:
    - { actor: player, lua: me.speed == 200, turn: 12 }
    - { actor: player, lua: me.speed == 100 and me.status == nil, turn: 13 }

light shows far things and hidden traps:
  game: dungeon
  params: { kit: [light_potion] }
  legend: { "^": hidden_trap }
  map: "@.............^"
  keys: aal
  expect:
    - { tile: { trap: [14, 0] } }

darkness blinds an archer:
  game: dungeon
  params: { kit: [darkness_potion] }
  legend: { a: { actor: archer, stats: { sleepy: 0 } } }
  map: "@.....a"
  keys: aa
  turns: 8
  expect:
    - { actor: archer, did: shoot, when: never }
    - { actor: player, lua: me.sight == 4 }

smoke blocks sight until it clears:
  game: dungeon
  params: { kit: [smoke_bomb] }
  legend: *sleeper
  map: "@......o"
  keys: talll.
  turns: 18
  expect:
    - { actor: player, lua: 'me:count("orc") == 0', turn: 10 }
    - { actor: player, lua: 'me:count("orc") == 1', tile: { floor: [3, 0] } }

the brain knows the stairs that the human has seen:
  game: dungeon
  legend: { ">": stairs }
  map: |
    ######
    #@..>#
    ######
  keys: "."
  expect:
    - { actor: player, remembers: stairs, fact: [4, 1] }
