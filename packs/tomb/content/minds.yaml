actors:
  bone_archer: { extends: skeleton, glyph: a, sprite: bone_archer, color: yellow, brain: bowman, stats: { hp: 6, power: 4, reach: 5 } }
  necromancer: { extends: foe, sprite: necromancer, color: magenta, brain: necromancer, stats: { hp: 12, power: 5, reach: 4, xp: 15 } }
patches:
  shallow: { append: { entries: { bone_archer: 2 } } }
