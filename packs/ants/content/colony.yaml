tiles:
  soil: { glyph: " ", background: "#14100c" }
  nest: { glyph: "░", color: "#a070d0", background: "#3a2452" }
  food: { glyph: "•", color: white, background: "#14100c" }
  near_pile: { extends: food, color: "#50e0e0" }
  middle_pile: { extends: food, color: "#58a8f0" }
  far_pile: { extends: food, color: "#6870f0" }

actors:
  ant:
    description: It follows scent to food, and lays more on its way home.
    glyph: a
    color: red
    blocks: false
    sight: 1
    brain: seeker
    rules: [ant]
    # It walks on a plane, and its cell is the nearest to `x` and `y`. `heading` is in degrees, clockwise from up.
    stats: { x: 0, y: 0, heading: { whole: [0, 359] } }

levels:
  clearing: { size: [71, 71], generator: clearing, params: { connect: false, start: false, stairs: false } }

games:
  ants:
    description: Ants lay trails of scent to their food. Try --set evaporation=0.02.
    start: clearing
    order: shuffled
    params:
      population: 125
      diffusion: 0.5 # the share of a cell's scent that spreads in a turn
      evaporation: 0.1 # the share that is lost
    rules: [colony]
    views: [scent]
    hud: [near, middle, far]
