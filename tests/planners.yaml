an acolyte tends the braziers by day, and dozes by night:
  game: dungeon
  legend: { c: acolyte, "*": brazier }
  map: |
    ###########
    #*...c...*#
    #.........#
    ###########
    #@#########
  turns: 110
  expect:
    - { actor: acolyte, chose: tend, at: [2, 1] }
    - { actor: acolyte, chose: tend, at: [8, 1] }
    - { actor: acolyte, chose: pray, turn: 50 }
    - { actor: acolyte, stats: { mood: dozing }, turn: 80 }
    - { actor: acolyte, chose: go to a brazier, turn: 101 }

an acolyte raises the alarm, and goes back to its work:
  game: dungeon
  legend: { c: acolyte, "*": brazier }
  map: |
    ###########
    #*...c...@#
    ###########
  expect:
    - { actor: acolyte, did: shout, turn: 1 }
    - { actor: acolyte, chose: tend }

a dozing acolyte notices nothing:
  game: dungeon
  legend: { c: acolyte, "+": closed_door }
  map: |
    #######
    #c..+@#
    #######
  keys: "..............................................................hh.."
  expect:
    - { actor: player, at: [4, 1] }
    - { actor: acolyte, did: shout, when: never }

a brigand gathers a bow and arrows before it fights:
  game: dungeon
  legend: { B: brigand, "}": bow, "|": arrows }
  map: |
    ###########
    #@...B.}|.#
    ###########
  expect:
    - { actor: brigand, carries: bow, within: 4 }
    - { actor: brigand, chose: rob/shoot }
    - { actor: brigand, did: melee, when: never }

a brigand leaves a bow that has no arrows, and takes a sword:
  game: dungeon
  legend: { B: brigand, "}": bow, ")": sword }
  map: |
    #########
    #@..B)..#
    #....}..#
    #########
  expect:
    - { actor: brigand, carries: bow, when: never }
    - { actor: brigand, chose: rob/attack, carries: sword }

a hurt brigand breaks off for a potion:
  game: dungeon
  legend: { B: brigand, "!": healing_potion }
  map: |
    #######
    #@B..!#
    #######
  setup: world:all("brigand")[1].hp = 2
  turns: 12
  expect:
    - { actor: brigand, chose: recover/drink, turn: 5 }
    - { actor: brigand, chose: rob/punch }
