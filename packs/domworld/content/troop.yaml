actors:
  monkey:
    description: The brighter it is, the more dominant.
    blocks: false
    sight: all # Its cell is only a picture. What it really sees is worked out in scripts/lib/space.lua.
    brain: monkey
    stats:
      x: { between: [-15, 15] }
      y: { between: [-15, 15] }
      heading: { between: [0, 360] } # in degrees, clockwise from east
      dominance: 1
      intensity: 1 # Its StepDom is this times the game's.
  male: { extends: monkey, glyph: M, stats: { dominance: 16 } }
  female: { extends: monkey, glyph: f, stats: { dominance: 8, intensity: 0.8 } }

levels:
  savanna: { size: [72, 28] }

games:
  domworld:
    description: A troop of monkeys fights its way into ranks. Try --set temper=mild.
    start: savanna
    order: shuffled
    params: { temper: fierce, step_dom: 1, males: 4, females: 4 }
    presets:
      temper:
        fierce: {}
        mild: { params: { step_dom: 0.1 } }
    rules: [troop, portrait, observer]
    hud: [variation, female_dominance, centrality, fights]
