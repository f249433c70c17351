tiles:
  grass: { glyph: "\"", color: "#3f7a34", background: "#1b3316" }
  earth: { glyph: " ", background: "#2a2015" }

actors:
  animal: { blocks: false, sight: 1, brain: rambler, stats: { energy: 1 } }
  sheep:
    extends: animal
    description: It gains 5 energy from grass, and starves below 1.
    glyph: s
    color: white
    rules: [sheep]
    stats: { energy: { whole: [1, 10] } }
  wolf:
    extends: animal
    description: It gains 13 energy from a sheep, and starves below 0.
    glyph: W
    color: red
    rules: [wolf]
    stats: { energy: { whole: [1, 26] } }

levels:
  paddock: { size: [25, 25], rules: [sowing] }
  prairie: { size: [100, 100], rules: [sowing] }

games:
  wolf_sheep:
    description: Wolves, sheep and grass rise and fall. Try --set size=large.
    start: paddock
    order: shuffled
    phases: [sheep, wolf]
    params:
      size: small
      initial_sheep: 60
      initial_wolves: 40
      regrowth: 20 # turns
      sheep_fertility: 0.2 # the chance of a birth in each step
      wolf_fertility: 0.1
    presets:
      size:
        small: {}
        large:
          start: prairie
          params: { initial_sheep: 1000, initial_wolves: 500, regrowth: 10, sheep_fertility: 0.4, wolf_fertility: 0.2 }
    rules: [meadow]
    hud: [sheep, wolves, grass]
