a shove sends a foe three cells back, and it is then braced:
  game: dungeon
  legend: &legend
    o: { actor: orc, stats: { sleepy: 0 } }
    O: { actor: ogre, stats: { sleepy: 0 } }
    d: hound
    k: kobold
    G: guard
    "&": gargoyle
    "^": spike_trap
    "~": water
    "%": web
    Y: brazier
    P: puffball
  map: "@o....."
  keys: sl..sl
  expect:
    - { message: You shove the orc back, actor: orc, at: [3, 0], stats: { hp: 9 }, turn: 1 }
    - { message: the orc is braced }

one who is shoved into a wall loses two turns:
  game: dungeon
  legend: *legend
  map: "@o#"
  keys: sl..
  expect:
    - { actor: orc, stats: { hp: 7 }, chose: reel, turn: 2 }
    - { actor: player, stats: { hp: 30 }, turn: 2 }
    - { actor: orc, lua: me.brain == "base:orc", turn: 3 }

spikes take 8 from one who falls on them:
  game: dungeon
  legend: *legend
  map: "@k.^."
  keys: sl
  expect:
    - { message: You shove the kobold into the spikes }
    - { actor: kobold, count: 0, metrics: { kills: 1 }, turn: 2 }
  turns: 2

deep water takes 10:
  game: dungeon
  legend: *legend
  map: "@G.~"
  keys: sl
  expect:
    - { actor: guard, at: [2, 0], stats: { hp: 3 } }

a gargoyle cracks against a wall:
  game: dungeon
  legend: *legend
  map: "@&#"
  keys: sl
  expect:
    - { actor: gargoyle, stats: { hp: 6 } }

a gargoyle sinks:
  game: dungeon
  legend: *legend
  map: "@&~"
  keys: sl
  expect:
    - { actor: gargoyle, count: 0 }

two who collide are both hurt and dazed:
  game: dungeon
  legend: *legend
  map: "@oo."
  keys: sl
  expect:
    - { actor: orc, count: 2, stats: { hp: 5 }, chose: reel }

one who is shoved into a brazier knocks it over, and burns:
  game: dungeon
  legend: *legend
  map: "@GY..."
  keys: sl
  turns: 5
  expect:
    - { tile: { flames: [5, 0] }, turn: 1 }
    - { actor: guard, stats: { hp: 3 }, turn: 4 }

a web holds one who is shoved into it:
  game: dungeon
  legend: *legend
  map: "@o%."
  keys: sl
  expect:
    - { actor: orc, at: [2, 0], lua: me.speed < 50 }

an ogre is too heavy to shove:
  game: dungeon
  legend: *legend
  map: "@O~"
  keys: sl
  expect:
    - { message: too heavy }
    - { actor: ogre, stats: { hp: 30 } }

an ogre's club knocks the player back:
  game: dungeon
  legend: *legend
  map: "...@O"
  turns: 2
  expect:
    - { actor: player, at: [0, 0], stats: { hp: 18 } }

a kobold steps round to shove the player onto spikes, who loses one turn:
  game: dungeon
  legend: *legend
  map: |
    ......
    ....k.
    .^.@..
    ......
  keys: ..k
  turns: 4
  expect:
    - { actor: kobold, chose: shove, at: [4, 2], turn: 1 }
    - { actor: player, on: trap, stats: { hp: 22 }, turn: 2 }
    - { actor: player, at: [1, 2], turn: 3 }
    - { actor: player, at: [1, 1], turn: 4 }

the hound breaks the player's fall:
  game: dungeon
  legend: *legend
  map: "~d@o"
  setup: world:perform(thing(3), act.shove(pos(-1, 0)))
  turns: 1
  expect:
    - { actor: player, at: [2, 0], stats: { status: braced } }

an orc does not shove the player into another orc:
  game: dungeon
  legend: *legend
  map: "o@o"
  turns: 3
  expect:
    - { actor: orc, did: shove, when: never }

the player's brain shoves a foe into the water:
  game: dungeon
  legend: *legend
  map: "@o~"
  autoplay: true
  turns: 1
  expect:
    - { actor: player, did: shove }
    - { actor: orc, count: 0 }
