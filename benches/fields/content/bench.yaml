actors:
  walker: { glyph: w, brain: walker }

levels:
  open: { size: [80, 50] }
  caves: { size: [80, 50], generator: caves }
  rooms: { size: [80, 50], generator: rooms }
  wide: { size: [160, 100], generator: caves }
  ants: { size: [71, 71] }
  square: { size: [256, 256] }
  vast: { size: [1000, 1000] }

games:
  field_bench:
    start: open
    rules: [work]
    params: { level: open, work: nothing, walkers: 0 }
    presets:
      level:
        open: {}
        caves: { start: caves }
        rooms: { start: rooms }
        wide: { start: wide }
        ants: { start: ants }
        square: { start: square }
        vast: { start: vast }
