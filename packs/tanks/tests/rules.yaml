# The player drives with k (forward), j (back), h and l (rotate), and fires with a space.
_range: &range
  game: tanks
  legend:
    ".": ground
    "#": steel
    "%": brick
    "~": pond
    "*": bush
    "@": { tile: ground, player: true, facing: [1, 0] }
    r: { tile: ground, actor: red_tank, brain: idle, facing: [1, 0] }
    b: { tile: ground, actor: blue_tank, brain: idle, facing: [-1, 0] }
    v: { tile: ground, actor: blue_tank, brain: idle, facing: [0, 1] }
    R: { tile: ground, actor: red_headquarters }
    B: { tile: ground, actor: blue_headquarters }

a tank drives forward and back without turning:
  <<: *range
  map: "@...."
  keys: kkkj
  expect:
    - { actor: player, at: [3, 0], turn: 3 }
    - { actor: player, at: [2, 0], lua: "me.facing == pos(1, 0)" }

its glyph shows its facing:
  <<: *range
  map: "@"
  keys: .hhhl
  expect:
    - { actor: player, turn: 1, lua: "me.glyph == '►'" }
    - { actor: player, turn: 2, lua: "me.glyph == '▲' and me.facing == pos(0, -1)" }
    - { actor: player, turn: 3, lua: "me.glyph == '◄'" }
    - { actor: player, turn: 4, lua: "me.glyph == '▼'" }
    - { actor: player, turn: 5, lua: "me.glyph == '◄'" }

a shell flies two cells a turn:
  <<: *range
  map: "@.....b"
  keys: " .."
  expect:
    - { actor: shell, at: [2, 0], turn: 1 }
    - { actor: shell, at: [4, 0], turn: 2 }
    - { actor: blue_tank, stats: { hp: 3 }, turn: 2 }
    - { actor: blue_tank, stats: { hp: 2 }, turn: 3 }
    - { actor: shell, count: 0 }

the gun must reload:
  <<: *range
  map: "@........"
  keys: "   "
  seeds: 1..20
  expect:
    - { actor: shell, count: 1 }
    - { message: still reloading, turn: 3 }

brick stops a tank until a shell breaks it:
  <<: *range
  map: "@%%."
  keys: "k kk"
  expect:
    - { actor: player, at: [0, 0], turn: 1 }
    - { actor: player, at: [1, 0], tile: { ground: [1, 0], brick: [2, 0] } }

steel stops tanks and shells, and stays:
  <<: *range
  map: "@#b"
  keys: " kk"
  expect:
    - { actor: player, at: [0, 0], tile: { steel: [1, 0] } }
    - { actor: blue_tank, stats: { hp: 3 } }
    - { actor: shell, when: never }

water stops tanks but not shells:
  <<: *range
  map: "@~~b"
  keys: " kk"
  expect:
    - { actor: player, at: [0, 0] }
    - { actor: blue_tank, stats: { hp: 2 } }

in fog a bush hides a tank, but stops nothing:
  <<: *range
  params: { fog: true }
  map: "@.**b"
  keys: " .kkk"
  expect:
    - { actor: player, turn: 2, lua: "me:count('blue_tank') == 0" }
    - { actor: blue_tank, turn: 2, stats: { hp: 2 } }
    - { actor: player, at: [3, 0], lua: "me:count('blue_tank') == 1" }

without fog a tank senses every other:
  <<: *range
  map: "@*#..........b"
  expect:
    - { actor: player, lua: "me:count('blue_tank') == 1" }

opposing shells cancel in one cell:
  <<: *range
  map: "r.....b"
  setup: world:perform(thing(1), act.fire()) world:perform(thing(2), act.fire())
  expect: &unharmed
    - { actor: shell, count: 2, turn: 1 }
    - { actor: shell, count: 0, turn: 2 }
    - { actor: tank, stats: { hp: 3 }, count: 2 }

opposing shells cannot slip past each other:
  <<: *range
  map: "r....b"
  setup: world:perform(thing(1), act.fire()) world:perform(thing(2), act.fire())
  expect: *unharmed

opposing shells cancel where their paths cross:
  <<: *range
  map: |
    ...v...
    .......
    .......
    r......
    .......
  setup: world:perform(thing(1), act.fire()) world:perform(thing(2), act.fire())
  expect: *unharmed

a shell passes an ally:
  <<: *range
  map: "@r.b"
  keys: " ."
  expect:
    - { actor: red_tank, stats: { hp: 3 }, count: 2 }
    - { actor: blue_tank, stats: { hp: 2 } }

a tank that drives into a shell is hit:
  <<: *range
  map: "@..b"
  setup: world:perform(thing(2), act.fire())
  keys: .k
  expect:
    - { actor: player, stats: { hp: 2 } }

one hit on the enemy's headquarters wins:
  <<: *range
  map: "R@..B.b"
  keys: " ."
  expect:
    - { outcome: red, turn: 2 }

a hit on one's own headquarters loses:
  <<: *range
  map: "@.R.B.b"
  keys: " "
  expect:
    - { outcome: blue }

it is a draw if both headquarters fall in one turn:
  <<: *range
  map: |
    r.B
    R.b
  setup: world:perform(thing(1), act.fire()) world:perform(thing(4), act.fire())
  expect:
    - { outcome: draw, turn: 1 }

a team that loses its last tank is beaten:
  <<: *range
  map: "@bb"
  setup: thing(2).hp, thing(3).hp = 1, 1
  keys: " ..... "
  expect:
    - { metrics: { blue_tanks: 1 }, turn: 6 }
    - { outcome: red, turn: 7 }

it is a draw when time is up:
  <<: *range
  params: { time_limit: 5 }
  map: "r#b"
  expect:
    - { outcome: draw, turn: 5 }
