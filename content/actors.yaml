actors:
  player:
    name: adventurer
    glyph: "@"
    color: white
    team: heroes
    brain: explorer
    rules: [fighter, mortal]
    stats: { hp: 20, attack: 3 }

  snake:
    description: It drifts from room to room, and seldom takes the same door twice.
    glyph: s
    color: lime
    sight: 2
    costs: { move: 150 }
    team: vermin
    brain: snake
    rules: [fighter, mortal]
    stats: { hp: 4, wanderlust: 0.35, wanderlust_to_exits: 0.4 }

  bug:
    description: It is quite smitten with you.
    glyph: b
    color: pink
    sight: 2
    costs: { move: 150 }
    team: vermin
    brain: bug
    rules: [fighter, mortal]
    stats: { hp: { whole: [2, 4] }, wanderlust: 0.35, wanderlust_to_exits: 0.4, smitten: 0.8 }

  wolf:
    description: It remembers where it last saw you, and runs when it is badly hurt.
    glyph: w
    color: orange
    team: wolves
    brain: wolf
    rules: [fighter, mortal]
    stats: { hp: { whole: [6, 8] }, attack: 2 }
