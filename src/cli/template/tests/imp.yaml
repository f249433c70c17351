an imp comes to look at the player:
  legend: { i: imp }
  map: |
    ###########
    #.........#
    #@......i.#
    #.........#
    ###########
  seeds: 1..10
  expect:
    - { actor: imp, chose: approach, turn: 1 }
    - { actor: imp, distance: { player: "<= 3" }, within: 5 }
