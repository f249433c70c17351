actors:
  hero: { glyph: "@", sprite: hero, team: living, stats: { hp: 40, max_hp: 40, gold: 40 } }
levels:
  catacomb: { generator: rooms, size: [54, 26], params: { calm: 8, doors: 0.5, loops: 0.6 } }
games:
  tomb: { description: "Rob the tomb, as deep as you dare, and climb out alive.", start: catacomb, player: hero }
