items:
  scroll: { extends: loot, glyph: "?", stats: { price: 30, range: 7, radius: 2 } }
  scroll_of_fire: { extends: scroll, sprite: scroll_of_fire, color: orange, description: Burns friend and foe., stats: { effect: fire } }
  scroll_of_madness: { extends: scroll, sprite: scroll_of_madness, color: cyan, description: Foes fight anyone., stats: { effect: madden } }
  scroll_of_charm: { extends: scroll, sprite: scroll_of_charm, color: pink, description: A foe joins you., stats: { effect: charm, radius: 0 } }
  potion_of_fumes: { extends: flask, description: Poison to throw., stats: { effect: fumes, range: 7, radius: 1 } }
actors:
  bloat: { extends: foe, sprite: bloat, color: lime, speed: 70, description: It will burst., stats: { hp: 2, power: 2, xp: 3 } }
patches:
  treasure: { append: { entries: { scroll_of_fire: 3, scroll_of_madness: 2, scroll_of_charm: 2, potion_of_fumes: 2 } } }
  shallow: { append: { entries: { bloat: 2 } } }
  tomb: { append: { rules: [magic], views: [fumes] } }
