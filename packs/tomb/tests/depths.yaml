each floor is harder:
  game: tomb
  legend: { "@": { player: true, tile: stairs, stats: { depth: 8 } } }
  map: "@"
  keys: ">"
  expect:
    - { lua: 'world.level == "tomb:catacomb#9"' }
    - { actor: skeleton, stats: { hp: 16, power: 8 } }
