a forager takes the most sugar that it can see, and burns some:
  game: sugarscape
  params: { population: 0, growback: 0 }
  legend: { f: { actor: forager, stats: { sugar: 5, metabolism: 1, vision: 3 } } }
  map: |
    f....
    .....
  setup: >
    world:set_field("capacity", 4)
    world:set_field("sugar", { [pos(1, 0)] = 2, [pos(3, 0)] = 3, [pos(4, 0)] = 4, [pos(1, 1)] = 4 })
  turns: 1
  expect:
    - { actor: forager, at: [3, 0], stats: { sugar: 7 }, lua: 'me:amount("sugar") == 0' }

of equal cells it takes the nearest that is free, and any of those:
  game: sugarscape
  params: { population: 0 }
  legend: { f: { actor: forager, stats: { vision: 3 } }, z: { actor: forager, stats: { vision: 0 } } }
  map: "..zf..."
  setup: >
    world:set_field("capacity", { [pos(0, 0)] = 1, [pos(1, 0)] = 1, [pos(2, 0)] = 1, [pos(5, 0)] = 1 })
  turns: 1
  seeds: 1..40
  expect:
    - { actor: 2, lua: me.pos.x == 1 or me.pos.x == 5 }
    - { actor: 2, at: [1, 0], share: 0.3 }
    - { actor: 2, at: [5, 0], share: 0.3 }

sugar grows back as far as its cell's capacity:
  game: sugarscape
  params: { population: 0 }
  map: "."
  setup: world:set_field("capacity", 3)
  expect:
    - { turn: 2, lua: 'world:amount("sugar", pos(0, 0)) == 2' }
    - { lua: 'world:amount("sugar", pos(0, 0)) == 3' }

one who starves or is old is replaced:
  game: sugarscape
  params: { population: 0 }
  legend:
    s: { actor: forager, stats: { sugar: 2, metabolism: 2 } }
    o: { actor: forager, stats: { sugar: 99, lifespan: 0 } }
  map: "s.o."
  turns: 1
  expect:
    - { actor: forager, count: 2, lua: me.id > 2 }

the Gini coefficient of 1, 1, 1 and 9 is a half:
  game: sugarscape
  params: { population: 0 }
  legend: { p: { actor: forager, stats: { sugar: 2, metabolism: 1 } }, r: { actor: forager, stats: { sugar: 10, metabolism: 1 } } }
  map: pppr
  turns: 1
  expect:
    - { metrics: { gini: 0.5, wealth: 3 } }

wealth grows unequal:
  game: sugarscape
  turns: 80
  expect:
    - { turn: 1, metrics: { gini: "< 0.3" } }
    - { metrics: { gini: "> 0.4" } }
