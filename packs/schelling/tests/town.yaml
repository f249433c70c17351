three like neighbours are enough, and others do not count against them:
  game: schelling
  params: { residents: 0, survey: true }
  legend: { a: amber, z: azure }
  map: |
    aazz..
    aazz..
  expect:
    - { metrics: { moves: 0, segregation: 0.75 } }

one who has too few moves to an empty cell:
  game: schelling
  params: { residents: 0, minimum: 1 }
  legend: { a: amber, z: azure }
  map: "aaz#."
  turns: 1
  expect:
    - { actor: azure, at: [4, 0], metrics: { unhappy: 1 } }

a neighbourhood is a square, corners and all:
  game: schelling
  params: { residents: 0, minimum: 1, radius: 2 }
  legend: { a: amber }
  map: |
    a..
    ...
    ..a
  expect:
    - { metrics: { moves: 0 } }

a town divides:
  game: schelling
  params: { survey: true }
  turns: 12
  expect:
    - { turn: 1, metrics: { unhappy: "> 300" } }
    - { metrics: { unhappy: "< 60", segregation: "> 0.8" } }
