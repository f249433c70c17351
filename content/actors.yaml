# The player, its hound and the animals. monsters.yaml has those that extend `monster`.

actors:
  player:
    name: adventurer
    glyph: "@"
    sprite: player
    color: white
    team: heroes
    tags: [hero]
    brain: explorer
    # The game lists `menus` too, so that its keys work for a mod that replaces either list.
    rules: [fighter, mortal, collector, menus]
    # `backstab` multiplies a blow to a sleeper, and `tread` is how far its footsteps carry.
    stats: { hp: 20, max_hp: 20, attack: 3, armour: 0, backstab: 3, pincer: 1, tread: 2, status: ~ }

  hound:
    description: It fights at your side and smells trouble. Press w to have it stay or come.
    glyph: d
    sprite: hound
    color: white
    speed: 120
    team: heroes
    tags: [hero, small]
    brain: hound
    rules: [fighter, mortal, companion]
    stats: { hp: 14, attack: 2, pincer: 1, scent: ~, is_staying: false }

  snake:
    description: It drifts from room to room, and seldom takes the same door twice.
    glyph: s
    sprite: snake
    color: lime
    sight: 2
    costs: { move: 150 }
    team: vermin
    tags: [small]
    brain: snake
    rules: [fighter, mortal]
    stats: { hp: 4, wanderlust: 0.35, wanderlust_to_exits: 0.4 }

  bug:
    description: It is quite smitten with you.
    glyph: b
    sprite: bug
    color: pink
    sight: 2
    costs: { move: 150 }
    team: vermin
    tags: [small]
    brain: bug
    rules: [fighter, mortal]
    stats: { hp: { whole: [2, 4] }, wanderlust: 0.35, wanderlust_to_exits: 0.4, smitten: 0.8 }

  wolf:
    description: A pack circles to bite from both sides, so put your back to a wall. It cannot resist meat.
    glyph: w
    sprite: wolf
    color: orange
    team: wolves
    tags: [monster]
    brain: wolf
    rules: [fighter, mortal]
    stats: { hp: { whole: [6, 8] }, attack: 2, pincer: 2 } # `pincer` is added when an ally is opposite

  deer:
    description: It grazes with its herd, and fears only the lynx and whoever has hurt it.
    glyph: D
    sprite: deer
    color: brown
    speed: 110
    sight: 5
    team: deer
    brain: deer
    rules: [fighter, mortal, hungry, resentful]
    stats: { hp: 5, hunger: { whole: [0, 40] }, kit: [meat] }

  lynx:
    description: It hunts deer when it is hungry, and has no quarrel with you unless you start one.
    glyph: f
    sprite: lynx
    color: gold
    speed: 140
    team: cats
    brain: lynx
    rules: [fighter, mortal, hungry, resentful]
    stats: { hp: 12, attack: 3, hunger: { whole: [20, 60] } }
