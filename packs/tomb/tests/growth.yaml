a new level and a sword add up:
  game: tomb
  legend: { "/": sword, r: { actor: grave_rat, stats: { hp: 1, xp: 20 } } }
  map: "@/.r"
  keys: "lialpc"
  expect:
    - { asks: You reach level 2 }
    - { screen: power 8 }
