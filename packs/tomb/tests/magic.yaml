fire bursts a bloat, whose fumes spread:
  game: tomb
  legend: { "?": scroll_of_fire, b: { actor: bloat, stats: { hp: 1 } } }
  map: "@?......b."
  keys: "lia\t\n.."
  expect:
    - { message: The fire kills the bloat }
    - { lua: 'world:amount("fumes", pos(9, 0)) > 0' }
