a potion is picked up and drunk:
  game: tomb
  legend: { "!": potion_of_healing }
  map: "@!"
  setup: world.player.hp = 5
  keys: "lia"
  expect:
    - { actor: player, stats: { hp: 25 }, lua: "#me:items() == 0", turn: 2 }
