a meadow starts with about half of its grass, and with its animals:
  game: wolf_sheep
  params: { sheep_fertility: 0, wolf_fertility: 0, initial_wolves: 0 }
  turns: 1
  expect:
    - { metrics: { sheep: "> 50", wolves: 0, grass: "> 240" } }
    - { metrics: { grass: "< 380" } }
