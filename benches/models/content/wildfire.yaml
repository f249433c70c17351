tiles:
  clearing: { glyph: " ", background: "#2a2015" }
  tree: { glyph: "♣", color: green, rules: [tree] }
  blaze: { glyph: "^", color: orange, rules: [blaze] }

levels:
  forest: { size: [150, 150] }

games:
  wildfire:
    description: Trees grow, lightning strikes, and fires of every size follow.
    start: forest
    params:
      density: 0.4 # the share of cells that start with a tree
      seeds: 100 # how many fall in a turn, each on any cell
      lightning: 0.3 # the chance of a strike in a turn, on any cell
    rules: [weather]
    hud: [trees, burnt]
