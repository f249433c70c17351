drinking one potion names the others:
  game: tomb
  legend: { "!": potion_of_might }
  map: "@!!"
  keys: "lial"
  expect:
    - { actor: flask, lua: 'me.name == me.color .. " potion"', turn: 1 }
    - { message: You take the potion of might }
