tiles:
  brazier: { glyph: "Ω", sprite: base:brazier, under: floor, color: orange, background: "#5a2a10", solid: true, tags: [low] }
actors:
  mummy: { extends: foe, glyph: M, sprite: mummy, color: gold, speed: 50, stats: { hp: 24, power: 12, xp: 16 } }
  wraith: { extends: foe, glyph: W, sprite: wraith, color: cyan, speed: 150, stats: { hp: 10, power: 5, xp: 14 } }
spawn_tables:
  deep: { entries: { mummy: 3, wraith: 2, necromancer: { weight: 3, with: { skeleton: 2 } } } }
patches:
  hero: { append: { stats: { depth: 1 } } }
  foe: { append: { rules: [hardening] } }
  catacomb: { set: { generator: catacomb } }
  tomb: { append: { views: [lantern], keys: { ">": delve } } }
