an ant takes food home, and lays scent on the way:
  game: ants
  params: { population: 0 }
  legend: { N: nest, _: soil, a: { tile: near_pile, actor: ant } }
  map: |
    NN____
    NN___a
    NN____
  turns: 30
  seeds: 1..10
  expect:
    - { turn: 1, actor: ant, did: load, metrics: { near: "< 2" } }
    - { actor: ant, did: carry, lua: 'world:field("scent"):sum() > 50' }
    - { actor: ant, did: unload, lua: me.brain == "ants:seeker" }

scent spreads and evaporates:
  game: ants
  params: { population: 0 }
  legend: { N: nest }
  map: |
    N..
    ...
    ...
  setup: world:set_amount("scent", pos(1, 1), 160)
  turns: 1
  expect:
    - { lua: 'world:amount("scent", pos(1, 1)) == 72 and world:amount("scent", pos(2, 2)) == 9' }

an ant turns toward stronger scent:
  game: ants
  params: { population: 0 }
  legend: { N: nest, a: { actor: ant, stats: { heading: 0 } } }
  map: |
    ...
    .a.
    N..
  setup: world:set_field("scent", { [pos(1, 1)] = 1, [pos(2, 0)] = 3 })
  turns: 1
  seeds: 1..20
  expect:
    - { actor: ant, lua: me.heading > 5 and me.heading < 85 }

the ants leave the nest one by one:
  game: ants
  params: { population: 5 }
  turns: 9
  expect:
    - { turn: 2, actor: ant, count: 3 }
    - { actor: ant, count: 5 }

the nearest pile goes first:
  game: ants
  turns: 400
  seeds: 1..4
  expect:
    - { when: ever, metrics: { near: 0, middle: "> 0", far: "> 0" }, share: 0.75 }
