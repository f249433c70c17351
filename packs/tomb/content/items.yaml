items:
  coins: { glyph: $, sprite: base:gold, color: gold, tags: [treasure], rules: [pickup], stats: { gold: { whole: [6, 18] } } }
  loot: { tags: [treasure], rules: [pickup], stats: { price: 20, effect: ~, range: 0, radius: 0, slot: ~ } }
  flask: { extends: loot, glyph: "!", sprite: flask, color: pink }
  potion_of_healing: { extends: flask, description: Heals 20 hp., stats: { effect: heal } }
  potion_of_might: { extends: flask, description: +1 power for ever., stats: { effect: might, price: 60 } }
  potion_of_haste: { extends: flask, description: Double speed for 8 turns., stats: { effect: haste } }
spawn_tables:
  treasure: { entries: { coins: 14, potion_of_healing: 6, potion_of_might: 1, potion_of_haste: 2 } }
patches:
  bones: { append: { rules: [pickup] } }
  catacomb: { append: { spawns: { treasure: 9 } } }
  tomb: { append: { rules: [items], keys: { i: { action: screen, args: [pack], help: use an item } } } }
