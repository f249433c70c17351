actors:
  walker: { extends: goblin, brain: walker, rules: [], sight: 1 }

levels:
  square: { size: [160, 90], spawns: { walker: 10000 } }

games:
  crowd: { start: square, tick_rate: 15 }
