a blinker blinks by cases:
  game: life
  legend: { ".": cell, o: { actor: cell, stats: { alive: true } } }
  map: |
    ...
    ooo
    ...
  turns: 2
  expect:
    - { actor: cell, stats: { alive: true }, count: 3, when: always }
    - { actor: cell, at: [1, 0], chose: born, turn: 1 }
    - { actor: cell, at: [0, 1], chose: lonely, turn: 1 }
    - { actor: cell, at: [0, 1], chose: born, turn: 2 }

a blinker blinks by state machine:
  game: life
  legend: { ".": { actor: cell, brain: fsm }, o: { actor: cell, brain: fsm, stats: { alive: true } } }
  map: |
    ...
    ooo
    ...
  turns: 2
  expect:
    - { actor: cell, stats: { alive: true }, count: 3, when: always }
    - { actor: cell, at: [1, 0], chose: alive, turn: 1 }
    - { actor: cell, at: [1, 0], chose: dead, turn: 2 }

the gun makes a glider of five cells every thirty turns:
  game: life
  params: { pattern: gun, mind: fsm }
  turns: 30
  expect:
    - { metrics: { population: 41 } }

a cell with four neighbours dies of the crowd:
  game: life
  legend: { ".": cell, o: { actor: cell, stats: { alive: true } } }
  map: |
    .o.
    ooo
    .o.
  turns: 1
  expect:
    - { actor: cell, at: [1, 1], chose: crowded, stats: { alive: false } }
