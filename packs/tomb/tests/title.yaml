a witch starts with a wand:
  game: tomb
  keys: "cc"
  expect:
    - { screen: Level 1 witch }
    - { actor: player, lua: 'me.worn.weapon:is("wand")' }
