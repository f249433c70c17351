a thirsty animal drinks its fill:
  game: tyrrell
  legend: { "~": pool, a: { actor: animal, stats: { thirst: 0.7 } } }
  map: "a...~"
  expect:
    - { actor: animal, chose: water/drink, stats: { thirst: "< 0.1" }, within: 10 }

a hungry animal strips a bush, and forgets it:
  game: tyrrell
  legend: { "%": berries, a: { actor: animal, stats: { hunger: 0.7 } } }
  map: "a..%"
  expect:
    - { actor: animal, stats: { hunger: "< 0.55" }, tile: { twigs: [3, 0] }, lua: not me:remembers("berries") }

an animal hides from a fox, and is not bitten:
  game: tyrrell
  legend: { T: thicket, a: animal, F: fox }
  map: "T.a..F"
  expect:
    - { actor: animal, on: shelter, turn: 3 }
    - { actor: animal, stats: { health: 1 }, turn: 4 }

an animal steps out of a bog:
  game: tyrrell
  legend: { ",": heather, "=": bog, a: { tile: bog, actor: animal } }
  map: "a=,"
  expect:
    - { turn: 2, actor: animal, on: heather, stats: { health: "< 1" } }

a dirty animal grooms before it courts, and courts before it mates:
  game: tyrrell
  legend: { a: { actor: animal, stats: { dirt: 0.8 } }, m: mate }
  map: "am"
  expect:
    - { actor: animal, did: groom, turn: 1 }
    - { actor: animal, did: court, turn: 11 }
    - { turn: 12, metrics: { matings: 1 } }

an animal is home by nightfall, and sleeps:
  game: tyrrell
  params: { foxes: 0, mates: 0 }
  seeds: 1..3
  expect:
    - { actor: animal, on: den, did: sleep, turn: 122 }

an animal with nothing to drink dies of it:
  game: tyrrell
  legend: { a: { actor: animal, stats: { thirst: 0.9 } } }
  map: "a."
  turns: 80
  expect:
    - { outcome: parched }
