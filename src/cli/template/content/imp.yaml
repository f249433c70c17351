actors:
  imp:
    description: It is curious, and it is shy.
    glyph: i
    color: magenta
    speed: 120
    team: imps
    brain: imp # scripts/brains/imp.lua
    rules: [fighter, mortal] # from base: it can be hit, and it can die
    stats:
      hp: 3
      curiosity: { between: [0.4, 0.8] } # each imp rolls its own

# Put imps on the dungeon's first level.
patches:
  base:halls:
    set: { spawns.imp: [3, 4] }
    append: { rules: [welcome] } # scripts/rules/welcome.lua
