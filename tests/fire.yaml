fire runs through grass a cell a turn, and leaves ash:
  game: dungeon
  legend: &legend
    '"': dry_grass
    "%": web
    "~": water
    F: flames
    Y: brazier
    P: puffball
    "+": closed_door
    o: { actor: orc, stats: { sleepy: 0 } }
    z: { tile: dry_grass, actor: orc, stats: { sleepy: 1 } }
    Z: { actor: orc, stats: { sleepy: 1 } }
    k: kobold
    A: alchemist
    d: { tile: dry_grass, actor: hound, stats: { is_staying: true } }
    p: { tile: dry_grass, player: true }
  map: '@.""%"."'
  keys: el
  turns: 10
  expect:
    - { tile: { flames: [2, 0], dry_grass: [3, 0] }, turn: 1 }
    - { tile: { flames: [4, 0], dry_grass: [5, 0] }, turn: 3 }
    - { tile: { ash: [5, 0], dry_grass: [7, 0] } }

fire does not cross a diagonal between two walls:
  game: dungeon
  legend: *legend
  map: |
    @"#
    .#"
  keys: el
  turns: 4
  expect:
    - { tile: { dry_grass: [2, 1] } }

one who catches fire wakes, and loses 8 in all:
  game: dungeon
  legend: *legend
  map: '@~~z'
  keys: el
  turns: 8
  expect:
    - { actor: orc, stats: { is_asleep: false, hp: 7 }, turn: 1 }
    - { actor: orc, stats: { hp: 1 }, lua: me.status == nil }

one who is burning lights the grass that it runs through:
  game: dungeon
  legend: *legend
  map: '@F."'
  keys: lll
  expect:
    - { tile: { flames: [3, 0] } }

water puts the player out:
  game: dungeon
  legend: *legend
  map: "@F~"
  keys: ll...
  expect:
    - { actor: player, did: douse }
    - { actor: player, stats: { hp: 26 } }

walking into a brazier spills it on whoever is beyond:
  game: dungeon
  legend: *legend
  map: |
    .......
    @Y.Z...
    .......
  keys: l
  expect:
    - { tile: { flames: [4, 0], floor: [5, 1] } }
    - { actor: orc, stats: { status: burning } }
    - { actor: player, stats: { hp: 30 } }

an orc gets behind a brazier, and tips it over the player:
  game: dungeon
  legend: *legend
  map: |
    ......o
    ..@.Y..
    .......
  turns: 2
  expect:
    - { actor: orc, did: tip }
    - { actor: player, stats: { status: burning } }

a kobold lights the grass that the player stands in:
  game: dungeon
  legend: *legend
  map: 'p""..k'
  turns: 3
  expect:
    - { actor: kobold, did: kindle, turn: 1 }
    - { actor: player, stats: { status: burning } }

the hound leaves grass that is about to catch:
  game: dungeon
  legend: *legend
  map: '@""d.'
  keys: el
  turns: 5
  expect:
    - { actor: hound, chose: dodge }
    - { actor: hound, stats: { hp: 14 }, when: always }

the player's brain lights the grass under a foe:
  game: dungeon
  legend: *legend
  map: '@.""z'
  autoplay: true
  turns: 1
  expect:
    - { actor: player, did: kindle }

but not if the fire would reach the hound:
  game: dungeon
  legend: *legend
  map: '@.""zd'
  autoplay: true
  turns: 1
  expect:
    - { actor: player, did: kindle, when: never }

an alchemist throws fire:
  game: dungeon
  legend: *legend
  map: "@.....A"
  turns: 2
  expect:
    - { actor: player, on: flames }

poison gas spreads, spares a sleeper's rest, and thins away:
  game: dungeon
  params: { kit: [gas_flask] }
  legend: *legend
  map: |
    ..........
    ..........
    @......Z..
    ..........
    ..........
  keys: tallllll.
  turns: 40
  expect:
    - { actor: orc, stats: { is_asleep: true, hp: 5 }, turn: 3 }
    - { lua: 'world:amount("poison gas", pos(6, 0)) > 0', turn: 3 }
    - { lua: 'world:amount("poison gas", pos(6, 2)) == 0' }

gas that is shut in loses only what fades:
  game: dungeon
  legend: *legend
  map: "@#P.#"
  setup: world:emit(pos(2, 0), "struck")
  turns: 3
  expect:
    - lua: math.abs(world:amount("poison gas", pos(2, 0)) + world:amount("poison gas", pos(3, 0)) - 150 * 0.95 ^ 4) < 1e-9

a closed door keeps gas in:
  game: dungeon
  legend: *legend
  map: "@+.P"
  setup: world:emit(pos(3, 0), "struck")
  expect:
    - { lua: 'world:amount("poison gas", pos(2, 0)) > 10' }
    - { actor: player, stats: { hp: 30 } }

a thrown coin bursts a puffball:
  game: dungeon
  params: { kit: [gold] }
  legend: *legend
  map: "@.....P"
  keys: tallllll.
  expect:
    - { message: The puffball bursts }
    - { lua: 'world:amount("poison gas", pos(6, 0)) > 0', tile: { floor: [6, 0] } }
