tiles:
  sand: { glyph: " ", background: "#14100c" }

actors:
  forager:
    description: It moves to the most sugar that it can see, and dies when it has none or is old.
    glyph: "●"
    color: "#e04838"
    sight: 6
    brain: forager
    stats:
      sugar: { whole: [5, 25] }
      metabolism: { whole: [1, 4] } # the sugar that it burns in a turn
      vision: { whole: [1, 6] } # cells, along its row and its column
      lifespan: { whole: [60, 100] } # the turns that it has left

levels:
  hills: { size: [50, 50], rules: [hills] }

games:
  sugarscape:
    description: Foragers gather sugar, and a few grow rich. Try --set growback=0.25.
    start: hills
    order: shuffled
    params:
      population: 400
      growback: 1 # the sugar that a cell regains in a turn
    rules: [economy]
    views: [sugar]
    hud: [gini, wealth]
