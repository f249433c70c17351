items:
  gear: { extends: loot, color: light_blue, stats: { effect: wear, slot: weapon } }
  sword: { extends: gear, glyph: "/", sprite: base:sword, description: +3 power., stats: { power: 3, price: 40 } }
  great_axe: { extends: sword, sprite: great_axe, color: red, description: +6 power., stats: { power: 6, price: 140 } }
  sling: { extends: gear, glyph: ")", sprite: sling, description: +2 power. Shoot with f., stats: { power: 2, reach: 5, price: 50 } }
  wand: { extends: gear, glyph: "-", sprite: wand, description: +2 magic. Shoot with f., stats: { magic: 2, reach: 4, price: 50 } }
  jerkin: { extends: gear, glyph: "[", sprite: base:jerkin, description: +2 armor., stats: { slot: body, armor: 2, price: 40 } }
  plate_mail: { extends: jerkin, sprite: plate_mail, color: white, description: +5 armor., stats: { armor: 5, price: 160 } }
patches:
  treasure: { append: { entries: { sword: 1, sling: 1, jerkin: 1 } } }
  tomb: { append: { rules: [growth], keys: { c: { action: screen, args: [sheet], help: your character } } } }
