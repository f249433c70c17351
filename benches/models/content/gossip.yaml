items:
  apple: { glyph: o, color: red }

actors:
  villager:
    description: It gathers apples, and tells its neighbours where it has seen some.
    blocks: false
    sight: 2
    brain: villager
    stats: { last_meal: 0 }

levels:
  common: { size: [60, 60], spawns: { villager: 300 } }

games:
  gossip:
    description: Apples fall in heaps, and word of them spreads.
    start: common
    order: shuffled
    params:
      heap: 12 # apples that fall in each turn, all in one cell
      freshness: 60 # turns until an apple rots
      memory: 20 # turns for which a heap is remembered
      basket: 3
      appetite: 30 # turns after a meal at which eating has a score of 1
    rules: [orchard]
    hud: [eaten, rotted, told]
