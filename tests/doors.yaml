a wedged door holds an orc for five blows:
  game: dungeon
  legend: &legend { "'": door, o: { actor: orc, stats: { sleepy: 0 } }, w: wolf, g: goblin, Z: { actor: orc, stats: { sleepy: 1 } } }
  map: "@'..o"
  setup: thing(2):remember("noises", pos(0, 0))
  keys: .cl
  turns: 8
  expect:
    - { actor: orc, did: batter, tile: { wedged_door: [1, 0] }, turn: 6 }
    - { message: and it bursts, tile: { splinters: [1, 0] }, turn: 7 }

a door that is slammed on a wolf hurts it, and keeps it out:
  game: dungeon
  legend: { W: { tile: door, actor: wolf } }
  map: "@W..."
  keys: cl
  turns: 20
  expect:
    - { message: You slam the wolf for 5 }
    - { tile: { wedged_door: [1, 0] }, actor: player, stats: { hp: 30 } }

an orc slams a door on the player:
  game: dungeon
  legend: { p: { tile: door, player: true }, o: { actor: orc, stats: { sleepy: 0 } } }
  map: "....po"
  turns: 1
  expect:
    - { actor: orc, did: slam }
    - { actor: player, at: [1, 0], stats: { hp: 25 }, tile: { wedged_door: [4, 0] } }

whoever wedged a door opens it in one turn:
  game: dungeon
  legend: *legend
  map: "@'."
  keys: clll
  expect:
    - { actor: player, did: open, turn: 2 }
    - { actor: player, on: door }

a goblin wedges a door behind it, and the player must batter it:
  game: dungeon
  legend: *legend
  map: "@.g'..........Z"
  keys: ...lll
  expect:
    - { actor: goblin, did: wedge }
    - { actor: player, did: batter, message: 4 more will break it }

the player's brain wedges a door against the wyrm:
  game: dungeon
  params: { kit: [egg] }
  legend: { "'": door, "<": upstairs, W: { actor: wyrm, stats: { sleepy: 0 } } }
  map: "W......@'....<"
  autoplay: true
  turns: 4
  expect:
    - { actor: player, did: wedge }
