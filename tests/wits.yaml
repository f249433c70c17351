# The options that a creature needs only now and then. `wyrmind test --coverage` lists any that no scenario reaches.
_dungeon: &dungeon
  game: dungeon
  legend:
    "~": water
    "+": closed_door
    "*": brazier
    "^": spike_trap
    "<": upstairs
    ">": stairs
    a: { actor: archer, stats: { sleepy: 0 } }
    A: alchemist
    b: brigand
    c: acolyte
    d: hound
    D: deer
    f: { actor: lynx, stats: { hunger: 60 } }
    g: goblin
    G: guard
    k: kobold
    o: { actor: orc, stats: { sleepy: 0 } }
    O: { actor: ogre, stats: { sleepy: 0 } }
    r: rat
    S: gargoyle
    w: wolf
    W: { actor: wyrm, stats: { sleepy: 0 } }

all who have the wit step out from under a blow:
  <<: *dungeon
  map: |
    a..A..b..c..g..k..G#
    ...................#
    ..................@#
  setup: for _, it in world:all("monster") do world:set_amount("peril", it.pos, 1) end
  turns: 1
  expect:
    - { actor: monster, chose: dodge, count: 7 }

a noise draws those who have seen nothing:
  <<: *dungeon
  map: |
    a.........#@
    b.........##
    k.........##
    O.........##
    W.........##
  setup: for _, it in world:all("monster") do it:remember("noises", pos(9, 2), 20) end
  turns: 1
  expect:
    - { actor: monster, chose: investigate, count: 5 }

with nothing to do, each passes the time in its own way:
  <<: *dungeon
  map: "A#O#W#r#@"
  turns: 1
  expect:
    - { actor: alchemist, chose: brew }
    - { actor: ogre, chose: loiter }
    - { actor: wyrm, chose: brood }
    - { actor: rat, chose: huddle/loiter }

rats and wolves and deer keep to their own kind:
  <<: *dungeon
  map: |
    r....r#@
    ########
    w.....w#
    ########
    D....D##
  turns: 4
  expect:
    - { actor: rat, chose: huddle/follow }
    - { actor: wolf, chose: keep with the pack }
    - { actor: deer, chose: herd }

those who would rather run fight when they are cornered:
  <<: *dungeon
  map: |
    #g#
    A@r
    #c#
  params: { hp: 100 }
  turns: 4
  expect:
    - { actor: alchemist, chose: attack }
    - { actor: goblin, chose: attack }
    - { actor: rat, chose: skulk/attack }
    - { actor: acolyte, chose: attack }

an alchemist with room backs away:
  <<: *dungeon
  map: "@A...."
  turns: 3
  expect:
    - { actor: alchemist, chose: keep distance, at: [2, 0] }

an acolyte who cannot reach its brazier loiters:
  <<: *dungeon
  map: "c.~~*#@"
  turns: 3
  expect:
    - { actor: acolyte, chose: loiter }

an archer lights the grass under the player:
  <<: *dungeon
  legend: { '"': dry_grass, p: { tile: dry_grass, player: true }, a: { actor: archer, stats: { sleepy: 0 } } }
  map: 'p""..a'
  turns: 1
  expect:
    - { actor: archer, chose: kindle }

so does a goblin:
  <<: *dungeon
  legend: { '"': dry_grass, p: { tile: dry_grass, player: true }, g: goblin }
  map: 'p""..g'
  turns: 1
  expect:
    - { actor: goblin, chose: kindle }

an archer shoves the player onto spikes:
  <<: *dungeon
  map: "^@a"
  turns: 1
  expect:
    - { actor: archer, chose: shove }
    - { actor: player, on: trap }

so does a guard, once it has shouted:
  <<: *dungeon
  map: "^@G"
  turns: 2
  expect:
    - { actor: guard, chose: hunt/shove }
    - { actor: player, on: trap }

a goblin tips a brazier over the player:
  <<: *dungeon
  map: ".@*g"
  turns: 1
  expect:
    - { actor: goblin, chose: tip }

a kobold tips one too:
  <<: *dungeon
  map: ".@*k"
  turns: 1
  expect:
    - { actor: kobold, chose: tip }

and so does a guard:
  <<: *dungeon
  map: ".@*G"
  turns: 2
  expect:
    - { actor: guard, chose: hunt/tip }

a kobold waits for the flames between it and the player to die down:
  <<: *dungeon
  map: "@...k"
  setup: require("lib/fire").ignite(world, pos(3, 0))
  turns: 1
  expect:
    - { actor: kobold, chose: hold back, at: [4, 0] }

a badly hurt warden drinks:
  <<: *dungeon
  legend: { V: warden }
  map: "@..V"
  setup: thing(2).hp = 3
  turns: 1
  expect:
    - { actor: warden, chose: hunt/drink, stats: { hp: 18 } }

a guard who cannot get at the player loiters:
  <<: *dungeon
  map: "@~~G"
  turns: 3
  expect:
    - { actor: guard, chose: hunt/loiter }

# These guards are deaf, since any noise, even their own shout, calls them away from a search.
a guard who has lost the player searches, and in the end goes back to its round:
  <<: *dungeon
  legend: &deaf { G: { actor: guard, stats: { ears: -100 } } }
  map: &maze |
    G...@..#....
    ######.#.##.
    .......#.#..
    .#######.#.#
    .........#..
  keys: ...lljjhhhhhhjjllllllllkkkkllljjhjj
  setup: &nimble world.player.tread, world.player.speed = 0, 300
  turns: 31
  expect:
    - { actor: guard, chose: hunt, turn: 1 }
    - { actor: guard, chose: search }
    - { actor: guard, chose: patrol, turn: 31 }

but takes up the hunt again if the player comes back:
  <<: *dungeon
  legend: *deaf
  map: *maze
  keys: ...lljjhhhhhhjj.................................kkll
  setup: *nimble
  turns: 20
  expect:
    - { actor: guard, chose: search }
    - { actor: guard, chose: hunt, turn: 20 }

an orc searches too:
  <<: *dungeon
  legend: { G: { actor: orc, stats: { sleepy: 0 } } }
  map: *maze
  keys: ...lljjhhhhhhjj
  setup: *nimble
  turns: 12
  expect:
    - { actor: orc, chose: search }

a badly hurt hound keeps away from a monster:
  <<: *dungeon
  map: "@...d.o"
  setup: thing(2).hp = 2
  turns: 1
  expect:
    - { actor: hound, chose: flee }

the hound comes to heel, and makes way for the player:
  <<: *dungeon
  map: "@......d"
  keys: "......lll"
  expect:
    - { actor: hound, chose: heel, turn: 1 }
    - { actor: player, did: swap }

a deer bolts from whoever has hurt it, and a lynx turns on them:
  <<: *dungeon
  map: "....D@...f"
  setup: world:emit(thing(1), "hurt", world.player); world:emit(thing(3), "hurt", world.player)
  turns: 4
  expect:
    - { actor: deer, chose: bolt }
    - { actor: lynx, chose: avenge/chase, turn: 1 }
    - { actor: lynx, chose: avenge/bite }

a hungry lynx that finds nothing roams, and then loiters:
  <<: *dungeon
  map: "f..............#@"
  turns: 20
  expect:
    - { actor: lynx, chose: hunger/roam }
    - { actor: lynx, chose: hunger/loiter }

moss that a deer has grazed grows back:
  <<: *dungeon
  legend: { D: { tile: moss, actor: deer, stats: { hunger: 60 } } }
  map: "D#@"
  turns: 151
  expect:
    - { tile: { stubble: [0, 0] }, turn: 1 }
    - { actor: deer, did: feed, turn: 151 }

a wolf snaps at the hound:
  <<: *dungeon
  map: "@#dw"
  turns: 1
  expect:
    - { actor: wolf, chose: snap }

a badly hurt wolf that has got away licks its wounds:
  <<: *dungeon
  map: "@#.w."
  setup: thing(2).hp = 2
  turns: 1
  expect:
    - { actor: wolf, chose: lick its wounds }

a gargoyle at the player's back strikes, and then looms:
  <<: *dungeon
  map: "S@."
  setup: world.player.facing = pos(1, 0)
  turns: 2
  expect:
    - { actor: gargoyle, chose: unwatched/attack, turn: 1 }
    - { actor: gargoyle, chose: unwatched/loom }

a gargoyle that has been cut off from its plinth is stone:
  <<: *dungeon
  map: "S#.#@"
  setup: world:place(thing(1), pos(2, 0))
  turns: 1
  expect:
    - { actor: gargoyle, chose: unwatched/freeze }

an ogre comes for the player:
  <<: *dungeon
  map: "@....O"
  turns: 2
  expect:
    - { actor: ogre, chose: chase, at: [3, 0], turn: 2 }

a wyrm that is left alone goes back to its nest:
  <<: *dungeon
  map: "W.....#@"
  setup: thing(1):remember("noises", pos(5, 0), 20)
  turns: 14
  expect:
    - { actor: wyrm, chose: rage/investigate, turn: 1 }
    - { actor: wyrm, at: [0, 0] }

the player sets a trap, and drops what is of no use:
  <<: *dungeon
  params: { kit: [trap_kit, dagger] }
  map: "@.."
  keys: aalda
  expect:
    - { tile: { spike_trap: [0, 0] } }
    - { actor: dagger, at: [1, 0], lua: me.holder == nil }

a thrown potion of darkness blinds those near where it lands:
  <<: *dungeon
  params: { kit: [darkness_potion] }
  map: "@....o"
  setup: world:perform(world.player, act.throw(world.player:items()[1], pos(4, 0)))
  turns: 1
  expect:
    - { actor: orc, stats: { status: blinded } }
    - { actor: darkness_potion, count: 0 }

a hidden trap springs under the player:
  <<: *dungeon
  legend: { "_": hidden_trap }
  map: "@_"
  keys: l
  expect:
    - { tile: { hidden_trap: [1, 0] }, when: never }

a puffball bursts under a foot:
  <<: *dungeon
  legend: { "%": puffball }
  map: "@%"
  keys: l
  expect:
    - { message: The puffball bursts }
    - { lua: 'world:amount("poison gas", pos(1, 0)) > 0' }

an ogre that is knocked back loses its aim:
  <<: *dungeon
  map: "@O.."
  setup: world:perform(thing(2), act.wind_up(pos(0, 0))); world:emit(thing(2), "knock")
  turns: 1
  expect:
    - { actor: ogre, chose: wind up }
    - { actor: player, stats: { hp: 30 } }

the player's brain looks after itself before it goes on:
  <<: *dungeon
  autoplay: true
  params: { kit: [healing_potion, vigour_potion, meat] }
  map: "@.."
  setup: world.player.hp = 5; world:set_amount("peril", pos(0, 0), 1)
  turns: 5
  expect:
    - { actor: player, chose: dodge, turn: 1 }
    - { actor: player, chose: drink, turn: 2 }
    - { actor: player, chose: grow, turn: 3 }
    - { actor: player, chose: eat, turn: 4 }

it takes up a better weapon than the one in its hand:
  <<: *dungeon
  autoplay: true
  params: { kit: [dagger, war_hammer] }
  map: "@."
  turns: 1
  expect:
    - { actor: player, chose: equip }
    - { actor: player, stats: { attack: 7 } }

it explores, collects, and then goes down:
  <<: *dungeon
  autoplay: true
  legend: { ")": sword, ">": stairs, "+": closed_door }
  map: "@.).+....>"
  turns: 12
  expect:
    - { actor: player, chose: delve/collect, turn: 1 }
    - { actor: player, chose: delve/explore }
    - { actor: player, chose: delve/go down }

without the key to a gate it walks the doors:
  <<: *dungeon
  autoplay: true
  legend: { ">": gate, "'": door }
  map: "@.'..'.>"
  turns: 12
  expect:
    - { actor: player, chose: delve/look for the key }

it shoots at what is coming, and strikes it when it has come:
  <<: *dungeon
  autoplay: true
  legend: { V: { actor: orc_veteran, stats: { sleepy: 0 } } }
  map: "@...V"
  turns: 5
  expect:
    - { actor: player, chose: fight/shoot, turn: 1 }
    - { actor: player, chose: fight/strike }

it throws fire at a strong foe:
  <<: *dungeon
  autoplay: true
  params: { kit: [fire_flask] }
  map: "@....O"
  turns: 1
  expect:
    - { actor: player, chose: fight/lob }

it tips a brazier over a foe:
  <<: *dungeon
  autoplay: true
  map: "@*O."
  turns: 1
  expect:
    - { actor: player, chose: fight/tip }

it does not walk into flames:
  <<: *dungeon
  autoplay: true
  map: "@..>"
  setup: require("lib/fire").ignite(world, pos(1, 0))
  turns: 1
  expect:
    - { actor: player, chose: fight/hold back, at: [0, 0] }

it presses on to where its quarry was:
  <<: *dungeon
  autoplay: true
  map: "@.+.."
  setup: world.player:remember("quarry", pos(4, 0), 6)
  turns: 1
  expect:
    - { actor: player, chose: fight/press on, at: [1, 0] }

when it has been going to and fro, it pushes past whoever is near:
  <<: *dungeon
  autoplay: true
  map: "@.d.>"
  setup: world.player:remember("dithering", true, 4)
  turns: 1
  expect:
    - { actor: player, chose: delve/push past }

it steals the egg, and climbs the stairs with it:
  <<: *dungeon
  autoplay: true
  legend: { "0": egg, "<": upstairs }
  map: "<@.0"
  turns: 6
  expect:
    - { actor: player, chose: delve/steal the egg, turn: 1 }
    - { actor: player, chose: escape/climb }

with the egg, it slows the wyrm from afar:
  <<: *dungeon
  autoplay: true
  params: { kit: [egg, slowness_potion] }
  map: "<....@...W"
  turns: 1
  expect:
    - { actor: player, chose: escape/slow the wyrm }

and hurries when the wyrm is near:
  <<: *dungeon
  autoplay: true
  params: { kit: [egg, haste_potion] }
  map: "<....@.W"
  turns: 1
  expect:
    - { actor: player, chose: escape/hurry }

or else lights a smoke bomb:
  <<: *dungeon
  autoplay: true
  params: { kit: [egg, smoke_bomb] }
  map: "<....@.W"
  turns: 1
  expect:
    - { actor: player, chose: escape/smoke }

on its way out it shoves a foe onto spikes:
  <<: *dungeon
  autoplay: true
  params: { kit: [egg] }
  map: "<^o@"
  turns: 1
  expect:
    - { actor: player, chose: escape/shove }

and cuts down one that it cannot shove:
  <<: *dungeon
  autoplay: true
  params: { kit: [egg] }
  map: "<.@g"
  turns: 1
  expect:
    - { actor: player, chose: escape/cut a way out }
