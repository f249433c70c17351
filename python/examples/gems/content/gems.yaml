games:
  gems:
    start: mine
    player: miner
    movement: 4
    rules: [mining]
    hud: [gems]

tiles:
  gem: { glyph: "*", color: cyan, rules: [gem] }

actors:
  miner: { glyph: "@", color: yellow, sight: all, team: miners, rules: [bite] }
  spider: { glyph: s, color: red, brain: spider, team: spiders, rules: [bite] }

levels:
  mine:
    legend: { "*": gem, s: { actor: spider } }
    map: |
      #############
      #*....s....*#
      #.##.....##.#
      #.#*..*..*#.#
      #...........#
      #.....#.....#
      #s.*..@..*.s#
      #.....#.....#
      #...........#
      #.#*..*..*#.#
      #.##.....##.#
      #*.........*#
      #############
