coming home doubles the score:
  game: tomb
  legend: { "@": { player: true, tile: stairs, stats: { depth: 3 } } }
  map: "@"
  keys: "<y"
  expect:
    - { outcome: home, lua: "world.profile.scores[1].points == 680" }
