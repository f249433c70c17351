the gate needs the key:
  game: dungeon
  legend: { ">": gate, "-": key }
  map: "@>-"
  keys: l>lh>.
  expect:
    - { actor: player, did: descend, when: ever }
    - { message: the gate is locked }
    - { metrics: { depth: 2 } }

the hound comes down the stairs too, and there is a way back:
  game: dungeon
  legend: { ">": stairs, d: hound }
  map: "d@>"
  setup: world.vars.depth = 2 thing(1).name = "Bran"
  keys: l>.
  expect:
    - { actor: player, on: upstairs, metrics: { depth: 3 } }
    - { actor: 1, distance: { player: "< 3" }, stats: { max_hp: 17 }, lua: me.name == "Bran" }

a hound that was told to stay does not:
  game: dungeon
  legend: { ">": stairs, d: hound }
  map: "d@>"
  keys: wl>.
  expect:
    - { actor: hound, count: 0, metrics: { depth: 2 } }

the wyrm follows its egg up the stairs:
  game: dungeon
  legend: { "<": upstairs, "0": egg, W: wyrm }
  map: "@0<.......W"
  params: { hp: 200 }
  setup: world.vars.depth = 2
  keys: ll<
  turns: 25
  expect:
    - { actor: wyrm, count: 0, turn: 10 }
    - { message: The wyrm is here }
    - { actor: wyrm, count: 1, metrics: { depth: 1 } }

only the egg wins the game:
  game: dungeon
  legend: { "<": upstairs, "0": egg }
  map: "@<0"
  keys: l<lh<
  expect:
    - { message: without the wyrm's egg }
    - { outcome: won, message: You won }

one who is hasted takes the second flight of stairs on the next level:
  game: dungeon
  legend: { "<": { tile: upstairs, player: true } }
  map: "<."
  setup: world.vars.depth = 3 world.player.speed = 200
  keys: <<..
  expect:
    - { metrics: { depth: 2 }, when: ever }
    - { metrics: { depth: 1 } }

one who dies on the stairs dies on the level that it was leaving:
  game: dungeon
  legend: { "<": { tile: upstairs, player: true }, o: { actor: orc, stats: { sleepy: 0, attack: 99 } } }
  map: "<o"
  setup: world.vars.depth = 3
  keys: <
  expect:
    - { message: on level 3 }
    - { outcome: died, metrics: { depth: 3 } }
