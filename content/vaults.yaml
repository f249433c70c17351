# Drawn rooms. Each is turned and mirrored at random, and a door that no path comes to is walled up.

_legend: &legend { "+": closed_door, "'": door, "~": water, s: { actor: snake }, w: { actor: wolf } }

vaults:
  pillared_hall:
    tags: [dungeon]
    weight: 2
    legend: *legend
    map: |
      #######'#######
      #.............#
      #..#..#.#..#..#
      '.............'
      #..#..#.#..#..#
      #.............#
      #######'#######

  fountain:
    tags: [dungeon]
    weight: 2
    legend: *legend
    map: |
      #####'#####
      ###.....###
      ##.......##
      #...~~~...#
      '...~~~...'
      #...~~~...#
      ##.......##
      ###.....###
      #####'#####

  moat:
    tags: [dungeon]
    legend: *legend
    map: |
      #######'#######
      #.............#
      #.~~~~~~~~~~~.#
      #.~~#######~~.#
      #.~~#.....#~~.#
      '.~~#..w..+...'
      #.~~#.....#~~.#
      #.~~#######~~.#
      #.~~~~~~~~~~~.#
      #.............#
      ###############

  cells:
    tags: [dungeon]
    legend: *legend
    map: |
      #############
      #.s.#...#...#
      #...#...#...#
      ##+###+###+##
      '...........'
      ##+###+###+##
      #...#...#...#
      #############

  coil:
    tags: [dungeon]
    legend: *legend
    map: |
      ###########
      '.........#
      #.#######.#
      #.#.....#.#
      #.#.###.#.#
      #.#..s#.#.#
      #.#####.#.#
      #.......#.'
      ###########
