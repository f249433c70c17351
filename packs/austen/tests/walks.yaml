Mary goes to the library, and does not flirt:
  game: austen
  legend: { "=": library, M: mary, J: jane, b: bingley }
  map: |
    =....M...b
    .........J
  turns: 12
  expect:
    - { actor: mary, chose: read, on: library }
    - { actor: mary, chose: flirt, when: never }

a married man joins his wife, who takes a turn about the green:
  game: austen
  legend: { ",": green, J: jane, b: bingley, L: lydia, w: wickham }
  map: |
    ,.......J...b#L
    .............#w
  setup: thing(1).spouse, thing(2).spouse = thing(2), thing(1)
  turns: 3
  expect:
    - { actor: bingley, chose: join spouse }
    - { actor: jane, chose: take a turn }
