the pedlar sells what you can pay for:
  game: tomb
  legend: { p: pedlar }
  map: "@p"
  keys: "lef.."
  expect:
    - { actor: player, carries: scroll_of_fire, stats: { gold: 10 }, lua: "#me:items() == 1" }

the sexton has a gift:
  game: tomb
  legend: { s: sexton }
  map: "@s"
  rules: [sexton]
  keys: "lc"
  expect:
    - { actor: player, carries: potion_of_healing }
