# The record is rounded to four places, before the fight and after it.
the recorded fight:
  game: domworld
  params: { males: 0, females: 0 }
  legend:
    a: { actor: male, stats: { dominance: 27.4419, x: 0, y: 0 } }
    b: { actor: male, stats: { dominance: 30.4972, x: 1, y: 0 } }
  map: "ab"
  setup: |
    thing(1).speed, thing(2).speed = 0, 0
    repeat
      thing(1).dominance, thing(2).dominance = 27.4419, 30.4972
      world:perform(thing(1), act.attack(thing(2)))
    until thing(1).dominance < 27.4419
  turns: 1
  expect:
    - { actor: 1, lua: math.abs(me.dominance - 26.9682) < 1e-4 }
    - { actor: 2, lua: math.abs(me.dominance - 30.9709) < 1e-4 }

a mild female fights with a StepDom of 0.08, and the loser flees twice as far as the winner chases:
  game: domworld
  params: { males: 0, females: 0, temper: mild }
  legend:
    f: { actor: female, stats: { x: 0, y: 0 } }
    m: { actor: male, stats: { dominance: 8, x: 1, y: 0 } }
  map: "fm"
  setup: |
    thing(1).speed, thing(2).speed = 0, 0
    world:perform(thing(1), act.attack(thing(2)))
  turns: 1
  seeds: 1..20
  expect:
    - { actor: female, lua: math.abs(math.abs(me.dominance - 8) - 0.04) < 1e-9 }
    - { actor: female, lua: "me.dominance < 8 or me.x == 1 and me.y == 0" }
    - { actor: female, lua: "me.dominance > 8 or math.abs(me.x ^ 2 + me.y ^ 2 - 4) < 1e-9 and me.x < -1.414" }

dominance never falls below a tenth:
  game: domworld
  params: { males: 0, females: 0 }
  legend: { m: { actor: male, stats: { dominance: 0.2 } } }
  map: "mm"
  setup: world:perform(thing(1), act.attack(thing(2)))
  turns: 1
  expect:
    - { actor: male, stats: { dominance: 0.1 }, count: 1 }

a monkey walks on, turns to one far off, or searches:
  game: domworld
  params: { males: 0, females: 0 }
  legend:
    o: { actor: male, stats: { x: 0, y: 0 } }
    a: { actor: female, stats: { x: -20, y: 0, heading: 59 } }
    b: { actor: female, stats: { x: 0, y: 45, heading: 320 } }
    c: { actor: female, stats: { x: 10, y: 0, heading: 0 } }
  map: "oabc"
  order: id
  setup: thing(1).speed = 0
  turns: 1
  expect:
    - { actor: 2, did: walk, stats: { heading: 59 } }
    - { actor: 3, did: walk, stats: { heading: 270, y: 44 } }
    - { actor: 4, did: search, stats: { x: 10 }, lua: me.heading % 180 == 90 }
