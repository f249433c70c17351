rats hang back alone:
  game: dungeon
  legend: { r: rat }
  map: |
    ############
    #@.r.......#
    #..........#
    ############
  turns: 15
  expect:
    - { actor: rat, chose: skulk }
    - { actor: player, stats: { hp: 30 } }

three rats swarm:
  game: dungeon
  legend: { r: rat }
  map: |
    ############
    #@...rr....#
    #.....r....#
    ############
  expect:
    - { actor: rat, chose: swarm, did: melee }

a bat never finds one who keeps still:
  game: dungeon
  legend: { v: bat }
  map: |
    ######
    #@..v#
    #....#
    ######
  turns: 30
  seeds: 1..5
  expect:
    - { actor: player, stats: { hp: 30 } }

a bat flies at a footstep, bites and flits off:
  game: dungeon
  legend: { v: bat }
  map: |
    ##########
    #@......v#
    #........#
    ##########
  keys: l
  turns: 8
  seeds: 1..5
  expect:
    - { actor: bat, chose: flit }
    - { actor: player, stats: { hp: 28 } }

a goblin runs for help, and leads it back:
  game: dungeon
  legend: { g: goblin, o: { actor: orc, stats: { sleepy: 1 } } }
  map: |
    ####################
    #...################
    #@...g.............#
    #...##############.#
    ##################.#
    #..o...............#
    ####################
  turns: 75
  expect:
    - { actor: goblin, stats: { mood: fetching help }, within: 3 }
    - { actor: orc, stats: { mood: asleep }, turn: 20 }
    - { actor: goblin, did: shout }
    - { actor: goblin, chose: lead them back }
    - { actor: orc, did: melee }

a goblin passes over a camp that it cannot reach:
  game: dungeon
  legend: { g: goblin, o: { actor: orc, stats: { sleepy: 1 } } }
  map: |
    ####################
    #...#######o########
    #...################
    #@...g.............#
    #...##############.#
    ##################.#
    #............o.....#
    ####################
  turns: 30
  expect:
    - { actor: goblin, did: shout }

an orc takes up a sword, and drinks when hurt:
  game: dungeon
  legend: { o: { actor: orc, stats: { sleepy: 0 } }, ")": sword, "!": healing_potion }
  map: |
    #########
    #@.!).o.#
    #########
  setup: world:all("orc")[1].hp = 2
  expect:
    - { actor: orc, stats: { attack: 5, hp: 9 } }
    - { actor: orc, did: use }

a kobold walks into a trap that it knows nothing of:
  game: dungeon
  legend: { k: kobold, "^": spike_trap }
  map: |
    #########
    #.......#
    #@..^..k#
    #.......#
    #########
  expect:
    - { actor: kobold, on: trap, stats: { hp: 3 }, when: ever }

a kobold goes round a trap that it has seen sprung:
  game: dungeon
  legend: { k: kobold, o: { actor: orc, stats: { sleepy: 0 } }, "^": spike_trap }
  map: |
    #########
    #.......#
    #@..^o.k#
    #.......#
    #########
  expect:
    - { actor: kobold, remembers: shared.traps, fact: [4, 2] }
    - { actor: kobold, on: trap, when: never }
    - { actor: kobold, did: melee }

an archer backs off and shoots:
  game: dungeon
  legend: { a: { actor: archer, stats: { sleepy: 0 } } }
  map: |
    ############
    #@.a.......#
    ############
  expect:
    - { actor: archer, chose: keep distance }
    - { actor: archer, did: shoot, distance: { player: ">= 4" } }
    - { actor: archer, did: melee, when: never }

an archer will not shoot through a friend:
  game: dungeon
  legend: { a: { actor: archer, stats: { sleepy: 0 } }, o: { actor: orc, stats: { sleepy: 0, attack: 0 } } }
  map: |
    #######
    #.....#
    #.....#
    #.....#
    #@o..a#
    #######
  turns: 20
  seeds: 1..5
  expect:
    - { actor: archer, chose: find a shot }
    - { actor: archer, did: shoot }
    - { actor: orc, stats: { hp: 9 } }

an alchemist heals and hastens its friend, and slows the player:
  game: dungeon
  legend: { A: { actor: alchemist, stats: { kit: [healing_potion, haste_potion, slowness_potion] } }, o: { actor: orc, stats: { sleepy: 0 } } }
  map: |
    ##########
    #@.....A.#
    #.......o#
    ##########
  setup: world:all("orc")[1].hp = 2
  turns: 6
  expect:
    - { actor: orc, stats: { hp: 9 } }
    - { actor: orc, lua: me.speed == 200, when: ever }
    - { actor: player, stats: { status: slowed }, when: ever }

an ogre's club falls where the player was, on whoever is there:
  game: dungeon
  legend: { O: { actor: ogre, stats: { sleepy: 0 } }, o: { actor: orc, stats: { sleepy: 1, ears: -9 } } }
  map: |
    ######
    #.o..#
    #.@O.#
    #....#
    ######
  keys: .h
  expect:
    - { lua: 'world:amount("peril", pos(2, 2)) == 1', turn: 1 }
    - { actor: orc, count: 0, lua: 'world:amount("peril", pos(2, 2)) == 0' }
    - { actor: player, stats: { hp: 30 } }

a spider spins, and leaves alone what it only sees:
  game: dungeon
  legend: { S: spider }
  map: |
    ##############
    #@........S..#
    #............#
    ##############
  turns: 30
  expect:
    - { actor: spider, did: spin }
    - { actor: player, stats: { hp: 30 } }

a spider pounces on what its web holds:
  game: dungeon
  legend: { S: spider, "%": web }
  map: |
    ########
    #@%...S#
    ########
  keys: l
  turns: 6
  expect:
    - { actor: player, stats: { status: stuck }, turn: 1 }
    - { actor: spider, chose: pounce }
    - { message: You are hurt by poison }

a guard leaves its round for a thrown coin, and goes back to it:
  game: dungeon
  legend: { G: guard }
  map: |
    ####################
    #@.................#
    ############.#######
    #...........G......#
    ####################
  setup: |
    local guard = world:all("guard")[1]
    guard:forget("round")
    guard:remember("round", pos(11, 3))
    guard:remember("round", pos(15, 3))
    guard.sight = 3
  keys: tellllllll.
  turns: 30
  expect:
    - { actor: guard, chose: investigate, stats: { mood: searching } }
    - { actor: guard, at: [10, 1], when: ever }
    - { actor: guard, chose: patrol, turn: 30 }

a guard shouts, gives chase, and searches for one who has slipped away:
  game: dungeon
  legend: { G: guard }
  map: |
    ############
    #@....G....#
    #.##########
    #..........#
    ##########.#
    #..........#
    ############
  keys: .jjllllllllljjhhhhhhhhh
  setup: world.player.tread = 0
  turns: 30
  expect:
    - { actor: guard, did: shout, turn: 1 }
    - { actor: guard, chose: hunt/fight/chase }
    - { actor: guard, chose: search }

a gargoyle is still while it is faced:
  game: dungeon
  legend: { "&": gargoyle }
  map: |
    #########
    #.@...&.#
    #########
  keys: l.....h.
  expect:
    - { actor: gargoyle, at: [6, 1], stats: { mood: frozen }, turn: 6 }
    - { actor: gargoyle, distance: { player: 1 } }

the wyrm marks its breath, and burns whoever stays there:
  game: dungeon
  legend: { W: { actor: wyrm, stats: { sleepy: 0 } } }
  map: |
    ########
    #......#
    #@...W.#
    #......#
    ########
  turns: 3
  expect:
    - { lua: 'world:amount("peril", pos(1, 2)) == 1', turn: 1 }
    - { actor: player, stats: { hp: 20, status: burning }, on: flames }

smoke puts the wyrm off the scent:
  game: dungeon
  params: { kit: [smoke_bomb, egg] }
  legend: { W: { actor: wyrm, stats: { sleepy: 0 } } }
  map: "@......W"
  setup: world.vars.is_egg_taken = true
  keys: aa
  expect:
    - { actor: wyrm, chose: track, turn: 1 }
    - { actor: wyrm, chose: look about, within: 8 }
  turns: 8

a guard whose way is blocked takes the long way round, without dithering:
  legend: { G: guard, x: gargoyle }
  map: |
    ....G..x........
    .##############.
    ................
  setup: |
    thing(1):forget("round")
    thing(1):remember("round", pos(13, 2))
  turns: 30
  expect:
    - { actor: guard, at: [13, 2], when: ever }

a goblin with no camp to run to circles a pillar, and stays out of the dead end:
  legend: { g: goblin }
  map: |
    ##################
    #.@..g..##########
    #.#####.##########
    #.#####..........#
    #.#####.##########
    #.......##########
    ##################
  keys: llllljjjjhhhhhhkkkkllllll
  expect:
    - { actor: goblin, chose: escape }
    - { actor: goblin, lua: me.pos.x <= 7 and not me:adjacent(world.player), when: always }
    - { actor: goblin, at: [1, 3], when: ever }
