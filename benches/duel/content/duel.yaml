actors:
  knight: { glyph: k, team: knight, brain: duellist, stats: { hp: 30, attack: 6, aim: 0.8 } }
  troll: { glyph: T, team: troll, brain: duellist, stats: { hp: 60, attack: 10, aim: 0.6 } }

levels:
  ring:
    legend: { k: { actor: knight }, T: { actor: troll } }
    map: k...T

games:
  duel: { start: ring, order: shuffled }
