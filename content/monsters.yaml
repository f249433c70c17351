# Those that want you dead. Each one's mind is the script of its name under scripts/brains/.

actors:
  monster:
    description: What the others extend.
    glyph: m
    sight: 7
    team: horde
    rules: [fighter, mortal]
    stats:
      hp: 1
      attack: 1
      sleepy: 0 # the chance that it is found asleep
      ears: 0 # how much farther than others it hears
      kit: [] # what it carries, uses and drops
      is_asleep: false
      mood: ~

  rat:
    extends: monster
    description: Timid alone, and bold in a crowd of three.
    glyph: r
    sprite: rat
    color: brown
    sight: 6
    team: vermin
    tags: [small]
    brain: rat
    stats: { hp: 3, attack: 1 }

  bat:
    extends: monster
    description: Blind, and it hunts by ear. Stand still, or throw a coin.
    glyph: v
    sprite: bat
    color: purple
    speed: 150
    sight: 1
    team: vermin
    tags: [small]
    brain: bat
    stats: { hp: 3, attack: 2, ears: 5 }

  goblin:
    extends: monster
    description: A coward that runs for bigger friends, and leads them back. Stop it first.
    glyph: g
    sprite: goblin
    color: green
    sight: 8
    tags: [tipper, kindler]
    brain: goblin
    stats: { hp: 8, attack: 2, kit: [gold] }

  orc:
    extends: monster
    description: A heavy sleeper. Awake, it takes up any weapon or potion that it finds.
    glyph: o
    sprite: orc
    color: green
    tags: [brute, shover, tipper]
    brain: orc
    stats: { hp: 9, attack: 3, sleepy: 0.8 }

  orc_veteran:
    extends: orc
    description: An orc that has lived long enough to sleep lightly and hit hard.
    sprite: orc_veteran
    color: dark_cyan
    stats: { hp: 15, attack: 5, sleepy: 0.5, ears: 1 }

  kobold:
    extends: monster
    description: Once one has seen a trap sprung, no kobold steps there again.
    glyph: k
    sprite: kobold
    color: orange
    team: kobolds
    tags: [shover, tipper, kindler]
    brain: kobold
    rules: [fighter, mortal, wary]
    stats: { hp: 8, attack: 3 }

  archer:
    extends: monster
    description: It keeps its distance and moves for a clear shot. Wait for it round a corner.
    glyph: a
    sprite: archer
    color: lime
    costs: { move: 130 }
    tags: [shover, kindler]
    brain: archer
    stats: { hp: 8, attack: 2, sleepy: 0.2, kit: [bow, arrows] }

  alchemist:
    extends: monster
    description: It throws potions, good ones at its friends and bad ones at you. What is left is yours.
    glyph: A
    sprite: alchemist
    color: magenta
    costs: { move: 130 }
    brain: alchemist
    stats: { hp: 8, attack: 1, kit: [healing_potion, haste_potion, slowness_potion, fire_flask] }

  acolyte:
    extends: monster
    description: By day it tends the braziers, and shouts if it sees you. By night it dozes, and you can walk past.
    glyph: c
    sprite: acolyte
    color: white
    brain: acolyte
    rules: [fighter, mortal, homing]
    stats: { hp: 6, attack: 1, kit: [gold] }

  brigand:
    extends: monster
    description: It makes plans with whatever lies about. Leave no sword, bow or potion where it can see them.
    glyph: B
    sprite: brigand
    color: orange
    brain: brigand
    stats: { hp: 10, attack: 2, kit: [gold] }

  ogre:
    extends: monster
    description: Its club falls on the red cells, whoever stands there. Step aside, then strike.
    glyph: O
    sprite: ogre
    color: brown
    tags: [brute, heavy]
    costs: { unleash: 200 }
    brain: ogre
    rules: [fighter, mortal, telegraphed]
    stats: { hp: 30, attack: 3, might: 12, aim: ~, sleepy: 0.6, kit: [meat] }

  spider:
    extends: monster
    description: It spins, waits, and comes running when a web trembles.
    glyph: S
    sprite: spider
    color: light_grey
    speed: 130
    team: spiders
    brain: spider
    rules: [fighter, mortal, homing]
    stats: { hp: 9, attack: 2, venom: 3, ears: -20 }

  guard:
    extends: monster
    description: It walks its round, and goes to look at any noise. You see farther than it does.
    glyph: G
    sprite: guard
    color: light_blue
    sight: 5
    team: watch
    tags: [shover, tipper]
    brain: guard
    rules: [fighter, mortal, patrolling]
    stats: { hp: 13, attack: 4, ears: 2 }

  warden:
    extends: guard
    description: The key is on its belt, and its round passes the gate.
    glyph: W
    sprite: warden
    color: gold
    stats: { hp: 18, attack: 4, kit: [key, healing_potion, mail] }

  gargoyle:
    extends: monster
    description: It moves only while your back is turned, and keeps near its perch. Blows chip it, but a shove into a wall cracks it.
    glyph: "&"
    sprite: gargoyle
    color: grey
    speed: 150
    sight: 9
    team: stone
    tags: [stone]
    brain: gargoyle
    rules: [fighter, mortal, homing]
    stats: { hp: 14, attack: 5, armour: 4, clang: 14 }

  wyrm:
    extends: monster
    description: A light sleeper that will follow its egg anywhere. Smoke puts it off the scent.
    glyph: "Ω"
    sprite: wyrm
    color: magenta
    speed: 110
    costs: { wind_up: 150, melee: 130, batter: 200 }
    team: wyrm
    tags: [heavy]
    brain: wyrm
    rules: [fighter, mortal, homing, telegraphed, brooding]
    stats: { hp: 150, attack: 8, armour: 3, might: 8, breath: 6, sleepy: 1, ears: 1 }
