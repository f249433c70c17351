actors:
  foe: { team: dead, brain: brute, tags: [fighter], rules: [fighting], stats: { xp: 0, remains: ~ } }
  grave_rat: { extends: foe, glyph: r, sprite: grave_rat, color: brown, stats: { hp: 4, power: 2, xp: 2 } }
  skeleton: { extends: foe, sprite: skeleton, stats: { hp: 8, power: 4, xp: 5, remains: bones } }
items:
  bones: { glyph: "%", sprite: bones, color: light_grey, description: Tread on them before something raises them. }
spawn_tables:
  shallow: { entries: { grave_rat: { weight: 3, count: [2, 3] }, skeleton: 4 } }
patches:
  hero:
    append:
      tags: [fighter]
      rules: [fighting]
      stats: { power: 4, armor: 0, magic: 0, reach: 0, worn: {}, rank: 1, xp: 0 }
  catacomb: { append: { spawns: { shallow: 6 } } }
  tomb: { append: { views: [hud], labels: [hp], keys: { f: { action: strike, prompts: [actor], help: shoot } } } }
