_range: &range
  game: tanks
  seeds: 1..10
  legend:
    ".": ground
    "#": steel
    "%": brick
    h: { tile: ground, actor: red_tank, brain: hunter, facing: [0, -1] }
    s: { tile: ground, actor: red_tank, brain: sniper, facing: [0, -1] }
    q: { tile: ground, actor: red_tank, brain: squad, facing: [1, 0] }
    b: { tile: ground, actor: blue_tank, brain: idle, facing: [-1, 0] }
    R: { tile: ground, actor: red_headquarters }
    B: { tile: ground, actor: blue_headquarters }

a hunter shoots its way to a tank and destroys it:
  <<: *range
  map: |
    ...#...
    h..%..b
    ...#...
  turns: 40
  expect:
    - { actor: red_tank, chose: chase, turn: 1 }
    - { outcome: red }

a hunter does not shoot through its own headquarters:
  <<: *range
  map: |
    ..#....
    h.%R..b
    ..#....
    .......
  turns: 60
  expect:
    - { outcome: red }

a sniper dodges a shell:
  <<: *range
  map: |
    .......
    s.....b
    .......
  setup: world:perform(thing(2), act.fire())
  turns: 3
  expect:
    - { actor: red_tank, chose: dodge, turn: 1 }
    - { actor: red_tank, stats: { hp: 3 } }

a squad sends its rearmost tank after an intruder:
  <<: *range
  map: |
    R.q.....#.......q..........B
    ........#.q.................
    ......#b#...................
  turns: 4
  expect:
    - { actor: 2, remembers: shared.defender, fact: 2, chose: defend, turn: 4 }
    - { actor: red_tank, chose: attack, count: 2, turn: 4 }

with no intruder the whole squad attacks:
  <<: *range
  map: |
    R.q.....#.......q.........%B
    ........#.q................#
    ..........................#b
  expect:
    - { actor: red_tank, chose: defend, when: never }
    - { actor: red_tank, chose: attack, count: 3, turn: 4 }
