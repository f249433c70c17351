_range: &range
  game: tanks
  turns: 1
  legend:
    ".": ground
    "#": steel
    "~": pond
    h: { tile: ground, actor: red_tank, brain: hunter, facing: [1, 0] }
    s: { tile: ground, actor: red_tank, brain: sniper, facing: [1, 0] }
    q: { tile: ground, actor: red_tank, brain: squad, facing: [1, 0] }
    Q: { tile: ground, actor: red_tank, brain: squad, facing: [0, -1] }
    b: { tile: ground, actor: blue_tank, brain: idle, facing: [-1, 0] }
    v: { tile: ground, actor: blue_tank, brain: idle, facing: [0, 1] }
    r: { tile: ground, actor: red_tank, brain: random, facing: [1, 0] }
    e: { tile: ground, actor: red_tank, brain: seer, facing: [1, 0] }
    R: { tile: ground, actor: red_headquarters }
    B: { tile: ground, actor: blue_headquarters }

in fog, a hunter and a sniper that see nobody make for the headquarters:
  <<: *range
  params: { fog: true }
  map: |
    h................B#b
    s.................##
  expect:
    - { actor: red_tank, chose: raid, count: 2 }

a sniper shoots a shell that comes head on:
  <<: *range
  map: s.....b
  setup: world:perform(thing(2), act.fire())
  turns: 3
  expect:
    - { actor: red_tank, chose: parry, turn: 1 }
    - { actor: red_tank, stats: { hp: 3 } }

a sniper shoots an enemy in its line:
  <<: *range
  map: s...v
  turns: 3
  expect:
    - { actor: red_tank, chose: shoot, turn: 1 }
    - { actor: blue_tank, stats: { hp: 2 } }

a sniper that must reload backs away from a loaded gun:
  <<: *range
  map: .s..b
  setup: thing(1).reload = 3
  expect:
    - { actor: red_tank, chose: back off, at: [0, 0] }

a sniper fires at where an enemy is about to cross:
  <<: *range
  map: |
    ....v
    s....
  expect:
    - { actor: red_tank, chose: ambush, did: fire }

a squad's tanks parry and dodge:
  <<: *range
  map: |
    q.....b#R
    .......##
    Q.....b#B
  setup: for _, tank in world:all("blue_tank") do world:perform(tank, act.fire()) end
  expect:
    - { actor: red_tank, at: [0, 0], chose: survive/parry }
    - { actor: red_tank, at: [0, 1], chose: survive/dodge }

with no way to the headquarters, a squad's tanks fight as a sniper does:
  <<: *range
  map: |
    .q..b#R
    ######~
    q...v#~
    ######~
    ....v#~
    q....#B
  setup: thing(1).reload = 3
  expect:
    - { actor: red_tank, at: [0, 0], chose: attack/fight/back off }
    - { actor: red_tank, at: [0, 2], chose: attack/fight/shoot }
    - { actor: red_tank, at: [0, 5], chose: attack/fight/ambush }

a defender fights an intruder in its line:
  <<: *range
  map: Rq...v#B
  setup: thing(2).shared:remember("defender", 2, 5)
  expect:
    - { actor: red_tank, chose: defend/fight/shoot }

a defender with no intruder to go after stands guard:
  <<: *range
  map: R..q#b#B
  setup: thing(2).shared:remember("defender", 2, 5)
  params: { fog: true }
  expect:
    - { actor: red_tank, chose: defend/stand guard, at: [3, 0] }

a seer destroys a tank that stands still:
  <<: *range
  map: R#e...v#B
  turns: 30
  expect:
    - { outcome: red }

a tank that acts at random moves and fires:
  <<: *range
  map: |
    ...#b
    .r.##
    ...##
  turns: 40
  expect:
    - { actor: red_tank, did: forward }
    - { actor: red_tank, did: fire }
