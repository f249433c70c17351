# Whatever extends `loot` is picked up by walking over it. Things with a `quantity` stack.

items:
  loot: { description: What the others extend., glyph: "*", stats: { label: ~ } }

  gold:
    extends: loot
    description: It counts toward your score. Throw a coin, and listeners go to look.
    glyph: $
    sprite: gold
    color: gold
    stats: { quantity: { whole: [4, 12] }, clatter: 7 }
  key: { extends: loot, name: iron key, description: It opens the crypt's gate., glyph: "-", sprite: key, color: cyan, rules: [jingling] }
  egg:
    extends: loot
    name: wyrm's egg
    description: Warm, and worth a kingdom. Carry it up to daylight.
    glyph: "0"
    sprite: egg
    color: yellow
  arrows: { extends: loot, description: Press f to shoot., glyph: "|", sprite: arrows, color: brown, stats: { quantity: 5 } }

  meat:
    extends: loot
    description: Eat it to heal a little, or throw it to the wolves.
    glyph: "%"
    sprite: meat
    color: red
    tags: [usable]
    rules: [remedy]
    stats: { quantity: 1, heals: 5, verb: eat }

  # A potion works on whoever drinks it. Thrown, it works on all within `splash` of where it breaks.
  potion:
    extends: loot
    description: What the others extend.
    glyph: "!"
    tags: [usable]
    rules: [remedy]
    stats: { quantity: 1, verb: drink, splash: 0, clatter: 4 }
  healing_potion:
    extends: potion
    name: potion of healing
    description: It heals 15.
    sprite: healing_potion
    color: red
    stats: { heals: 15 }
  vigour_potion:
    extends: potion
    name: potion of vigour
    description: It adds 4 to your greatest hp, for good.
    sprite: vigour_potion
    color: pink
    stats: { heals: 4, toughens: 4 }
  haste_potion:
    extends: potion
    name: potion of haste
    description: Twice the speed, for 12 turns.
    sprite: haste_potion
    color: yellow
    stats: { gives: haste, turns: 12 }
  slowness_potion:
    extends: potion
    name: potion of slowness
    description: Throw it. Those it splashes have half the speed for 14 turns.
    sprite: slowness_potion
    color: blue
    stats: { gives: slow, turns: 14, splash: 1 }
  light_potion:
    extends: potion
    name: potion of light
    description: For 120 turns you see twice as far, and spot every trap.
    sprite: light_potion
    color: white
    stats: { gives: light, turns: 120 }
  darkness_potion:
    extends: potion
    name: potion of darkness
    description: Drunk or thrown, it all but blinds everyone nearby for 20 turns. Whoever opened it sees a little.
    sprite: darkness_potion
    color: purple
    rules: [darkness]
    stats: { turns: 20, splash: 9 }

  flask: { extends: loot, description: What the others extend., glyph: "!", stats: { quantity: 1, splash: 1, clatter: 4 } }
  fire_flask:
    extends: flask
    name: flask of fire
    description: Throw it. It fills nine cells with flames.
    sprite: fire_flask
    color: orange
    rules: [fire_flask]
  gas_flask:
    extends: flask
    name: flask of poison
    description: Throw it. Its gas spreads and takes 2 hp a turn, and does not wake a sleeper.
    sprite: gas_flask
    color: lime
    rules: [gas_flask]
    stats: { clatter: 0, splash: 2 }

  smoke_bomb:
    extends: loot
    description: Use it or throw it. Nothing sees through the cloud, and it puts out flames.
    glyph: "*"
    sprite: smoke_bomb
    color: light_grey
    tags: [usable]
    rules: [smoke_bomb]
    stats: { quantity: 1, verb: light, splash: 2, turns: 12 }
  trap_kit:
    extends: loot
    description: It sets a spike trap where you stand. Most monsters walk straight in.
    glyph: "^"
    sprite: trap_kit
    color: cyan
    tags: [usable]
    rules: [trap_kit]
    stats: { quantity: 1, verb: set }

  # One piece of gear is worn in each `slot`, and adds its `bonus` to the wearer's stats.
  gear: { extends: loot, description: What the others extend., stats: { slot: ~, bonus: {}, is_worn: false } }
  dagger:
    extends: gear
    description: Attack +1, and five times the damage to a sleeper.
    glyph: ")"
    sprite: dagger
    color: light_grey
    stats: { slot: hand, bonus: { attack: 1, backstab: 2 } }
  sword:
    extends: gear
    description: Attack +2.
    glyph: ")"
    sprite: sword
    color: cyan
    stats: { slot: hand, bonus: { attack: 2 } }
  war_hammer:
    extends: gear
    description: Attack +4, but your steps are heard one cell farther.
    glyph: ")"
    sprite: war_hammer
    color: orange
    stats: { slot: hand, bonus: { attack: 4, tread: 1 } }
  bow:
    extends: gear
    description: Slow to draw. An arrow does 4, or twice that to one who cannot see you.
    glyph: "}"
    sprite: bow
    color: brown
    stats: { slot: back, power: 4 }
  jerkin:
    extends: gear
    name: leather jerkin
    description: Armour +1.
    glyph: "["
    sprite: jerkin
    color: brown
    stats: { slot: body, bonus: { armour: 1 } }
  mail:
    extends: gear
    name: coat of mail
    description: Armour +2, but your steps are heard two cells farther.
    glyph: "["
    sprite: mail
    color: light_blue
    stats: { slot: body, bonus: { armour: 2, tread: 2 } }
  slippers:
    extends: gear
    name: felt slippers
    description: Your steps are heard two cells less far.
    glyph: "["
    sprite: slippers
    color: purple
    stats: { slot: feet, bonus: { tread: -2 } }
