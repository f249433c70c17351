actors:
  thief:
    description: It wants what you carry, and it remembers where it was hurt.
    glyph: t
    color: purple
    speed: 120
    team: thieves
    tags: [monster] # auto-explore stops for it
    brain: thief # scripts/brains/thief.lua
    rules: [flinching, fighter, mortal] # the last two are base's
    stats: { hp: { whole: [5, 7] } }

# Join the dungeon's table of creatures.
patches:
  base:dungeon_creatures: { append: { entries: { thief: 4 } } }
