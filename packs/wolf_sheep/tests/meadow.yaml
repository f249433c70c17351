a sheep grazes, and the grass is back after the regrowth time:
  game: wolf_sheep
  params: { regrowth: 3, sheep_fertility: 0 }
  legend: { ",": grass, "_": earth, s: { tile: earth, actor: sheep, stats: { energy: 1 } } }
  map: "s,"
  expect:
    - { turn: 1, actor: sheep, stats: { energy: 5 }, tile: { earth: [1, 0] } }
    - { turn: 3, actor: sheep, stats: { energy: 3 }, tile: { earth: [1, 0] } }
    - { turn: 4, tile: { grass: [1, 0] } }
    - { turn: 5, actor: sheep, stats: { energy: 6 } }

a sheep starves below 1 and a wolf below 0:
  game: wolf_sheep
  params: { sheep_fertility: 0, wolf_fertility: 0 }
  legend: { s: { actor: sheep, stats: { energy: 2 } }, w: { actor: wolf, stats: { energy: 2 } } }
  map: "s.#w."
  expect:
    - { turn: 1, metrics: { sheep: 1, wolves: 1 } }
    - { turn: 2, metrics: { sheep: 0, wolves: 1 } }
    - { turn: 3, metrics: { sheep: 0, wolves: 0, steps: 5 } }

sheep step before wolves, and a lamb does not step but can be eaten:
  game: wolf_sheep
  params: { sheep_fertility: 1, wolf_fertility: 0 }
  legend: { s: { actor: sheep, stats: { energy: 9 } }, w: { actor: wolf, stats: { energy: 1 } } }
  map: "w.s"
  turns: 1
  seeds: 1..40
  expect:
    - { actor: wolf, stats: { energy: 13 } }
    - { actor: sheep, at: [1, 0], stats: { energy: 4 }, count: 1 }
    - { actor: 2, share: 0.3 }
    - { actor: 3, share: 0.3 }
