# What the tutorial's own scenarios leave out.

_duel: &duel
  game: tomb
  legend: { s: skeleton, a: bone_archer, p: pedlar, x: sexton, r: grave_rat, n: necromancer, "%": bones }

a sling hits from afar, and bare hands do not:
  <<: *duel
  map: "@...r"
  setup: world:give(world.player, world:spawn("sling", world.player.pos))
  keys: "f\niaf\n"
  expect:
    - { message: that is out of reach, turn: 1 }
    - { actor: player, did: strike, turn: 2 }

an archer backs off, but not for ever:
  <<: *duel
  map: "@a......"
  expect:
    - { actor: bone_archer, chose: back off, turn: 1 }
    - { actor: bone_archer, did: strike, turn: 2 }

crushed bones stay down:
  <<: *duel
  map: "@%..n"
  keys: "l..."
  expect:
    - { message: You crush the bones }
    - { actor: skeleton, count: 0, when: always }

the pack stacks items, and marks what is in use:
  <<: *duel
  map: "@"
  setup: |
    for _, kind in ipairs { "sword", "sword", "scroll_of_fire", "scroll_of_fire" } do
      world:give(world.player, world:spawn(kind, world.player.pos))
    end
  keys: "iai"
  expect:
    - { asks: "sword ×2" }
    - { asks: "sword  in use" }
    - { asks: "scroll of fire ×2" }

a scroll that is not aimed is kept:
  <<: *duel
  map: "@.s"
  setup: world:give(world.player, world:spawn("scroll_of_fire", world.player.pos))
  keys: "ia\e"
  expect:
    - { actor: player, carries: scroll_of_fire, lua: world.turn == 1 }

fire does not pass a wall:
  <<: *duel
  map: "@...s#r"
  setup: world:give(world.player, world:spawn("scroll_of_fire", world.player.pos))
  keys: "ia\t\n"
  expect:
    - { actor: skeleton, count: 0 }
    - { actor: grave_rat, stats: { hp: 4 } }

mad foes fight each other:
  <<: *duel
  map: "@.....ss"
  setup: world:give(world.player, world:spawn("scroll_of_madness", world.player.pos))
  keys: "ia\t\n."
  expect:
    - { message: The skeleton hits the skeleton }

a charmed foe follows you downstairs:
  game: tomb
  legend: { M: mummy, "@": { player: true, tile: stairs } }
  map: "@..M"
  setup: world:give(world.player, world:spawn("scroll_of_charm", world.player.pos))
  keys: "ia\t\n>"
  expect:
    - { actor: mummy, lua: 'me.team == "living" and me.hp == 24 and world.level == "tomb:catacomb"' }

haste wears off:
  <<: *duel
  map: "@"
  setup: world:give(world.player, world:spawn("potion_of_haste", world.player.pos))
  keys: "ia"
  turns: 10
  expect:
    - { screen: fast, turn: 2 }
    - { actor: player, lua: me.speed == 100 }

fumes can be thrown once they are known:
  <<: *duel
  map: "@........"
  setup: for _ = 1, 2 do world:give(world.player, world:spawn("potion_of_fumes", world.player.pos)) end
  keys: "iaia"
  expect:
    - { message: The poison hits you }
    - { asks: aimed }

potions have other colours in other games:
  game: tomb
  legend: { "!": potion_of_healing, "+": potion_of_might }
  map: "@!+"
  seeds: 1..40
  turns: 1
  expect:
    - { lua: thing(2).color ~= thing(3).color }
    - { lua: thing(2).color == "red", share: 0.025 }
    - { lua: thing(2).color ~= "red", share: 0.5 }

much experience gives several levels:
  game: tomb
  legend: { r: { actor: grave_rat, stats: { hp: 1, xp: 65 } } }
  map: "@r"
  keys: "l\eva"
  expect:
    - { actor: player, stats: { rank: 3, xp: 5, max_hp: 50, hp: 50, armor: 1 } }

a sword that is sold adds nothing:
  game: tomb
  legend: { p: pedlar, "@": { player: true, tile: stairs } }
  map: "@p"
  setup: world:give(world.player, world:spawn("sword", world.player.pos))
  keys: "ial/a..>c"
  expect:
    - { screen: power 7, turn: 1 }
    - { screen: power 4 }
    - { actor: player, stats: { gold: 53 } }
    - { actor: pedlar, carries: sword, turn: 2 }

the sexton gives once, and talk takes no time:
  <<: *duel
  map: "@x"
  rules: [sexton]
  keys: "laacac"
  expect:
    - { asks: Bloats burst }
    - { actor: player, lua: "#me:items() == 1 and world.turn == 1" }

a death takes its place among ten scores:
  <<: *duel
  map: "@s"
  setup: |
    world.player.hp, world.profile.scores = 1, {}
    for n = 1, 10 do table.insert(world.profile.scores, { points = n * 10, text = "run " .. n }) end
  expect:
    - { outcome: dead, asks: " 8.     40  Level 1 hero, killed by the skeleton on floor 0" }
    - { lua: "#world.profile.scores == 10 and world.profile.scores[10].points == 20" }

the first title has no scores:
  game: tomb
  turns: 1
  expect:
    - { asks: There are no scores yet }

you may think again before going home:
  game: tomb
  legend: { "@": { player: true, tile: stairs } }
  map: "@"
  keys: "<n."
  expect:
    - { lua: world.profile.scores == nil }

the robber gets from the title to the tomb:
  game: tomb
  autoplay: true
  turns: 60
  seeds: 1..3
  expect:
    - { metrics: { depth: 1 } }

the robber goes round the pedlar:
  game: tomb
  autoplay: true
  legend: { p: pedlar, ">": stairs }
  map: |
    @.p.>
    .....
  expect:
    - { actor: player, did: delve }
