tiles:
  shrine: { glyph: _ }

actors:
  beast: { glyph: b, team: beasts, stats: { hp: 5 } }
  keeper: { glyph: k, team: keepers }
  seer: { extends: beast, sight: all }
  hermit: { glyph: h, team: hermits }
  hunter: { glyph: w, brain: hunter }
  quarry: { glyph: q, brain: quarry }
  idler: { glyph: i, brain: idler }

items:
  pebble: { glyph: o }

# Every level has about one actor to 16 cells.
levels:
  small: { size: [64, 64], generator: caves, spawns: { beast: 200, keeper: 50 } }
  large: { size: [1024, 1024], generator: caves, spawns: { beast: 51200, keeper: 12800 } }
  small_field: { size: [64, 64] }
  large_field: { size: [1024, 1024] }
  dungeon: { size: [512, 512], generator: rooms, spawns: { hunter: 10000, quarry: 1000 } }
  village: { size: [128, 128], spawns: { idler: 1000 } }
  country: { size: [1280, 1280], spawns: { idler: 100000 } }
  nursery: { size: [16, 16] }

games:
  small: { start: small }
  large: { start: large }
  small_field: { start: small_field }
  large_field: { start: large_field }
  crowd: { start: dungeon }
  village: { start: village, order: shuffled }
  country: { start: country, order: shuffled }
  generations: { start: nursery, order: shuffled, rules: [generations] }
