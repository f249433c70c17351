the opening page is closed by a key, which is then played:
  game: dungeon
  keys: w
  expect:
    - { asks: The Wyrm's Egg }
    - { actor: player, did: whistle, turn: 1 }

a scenario with a map of its own has no opening page:
  game: dungeon
  map: "@."
  keys: l
  expect:
    - { asks: opening, when: never }
    - { screen: hp 30/30 }
    - { screen: arrows 5 }

the inventory costs no time, and uses what is chosen:
  game: dungeon
  map: "@."
  setup: world.player.hp = 10
  keys: "i\eic"
  expect:
    - { asks: Attack 3 }
    - { actor: player, did: use, stats: { hp: 25 }, turn: 1 }

a flask that is chosen from the inventory is aimed:
  game: dungeon
  params: { kit: [fire_flask] }
  map: "@....."
  keys: iallll.
  expect:
    - { asks: Throw the flask of fire }
    - { tile: { flames: [5, 0], floor: [2, 0] }, turn: 1 }

the screen says what a shove would do, and what a foe's would:
  game: dungeon
  legend: { o: { actor: orc, brain: sleeper, stats: { sleepy: 0 } }, "^": spike_trap, "~": water }
  map: "~.@o.^"
  turns: 1
  expect:
    - { screen: "s → orc into spikes: 8" }
    - { screen: "orc may shove you into water: 10" }

it warns of a fire that would reach the player:
  game: dungeon
  legend: { o: { tile: dry_grass, actor: orc }, '"': dry_grass, p: { tile: dry_grass, player: true } }
  map: 'p""o'
  turns: 1
  expect:
    - { screen: e → burn orc and you }

it warns of a brazier that a foe could tip:
  game: dungeon
  legend: { g: { actor: goblin, brain: sleeper }, Y: brazier }
  map: "@.Yg"
  turns: 1
  expect:
    - { screen: goblin may tip coals on you }

it tells one who is under a raised club to move:
  game: dungeon
  legend: { O: { actor: ogre, stats: { sleepy: 0 } } }
  map: "@O"
  turns: 1
  expect:
    - { screen: Move! }

death has an ending, with a lesson and the score:
  game: dungeon
  params: { hp: 5 }
  legend: { O: { actor: ogre, stats: { sleepy: 0 } } }
  map: "@O"
  expect:
    - { asks: Killed by the ogre on level 1 }
    - { asks: The club falls on the red cells }
    - { outcome: died, lua: world.profile.best_score == world.vars.gold + 50 }

so has a win:
  game: dungeon
  params: { kit: [egg] }
  legend: { "<": { tile: upstairs, player: true }, d: hound }
  map: "<d"
  keys: <
  expect:
    - { asks: Your hound runs ahead }
    - { outcome: won, metrics: { score: 1250 } }
