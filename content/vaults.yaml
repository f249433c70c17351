# Drawn rooms. Each is turned and mirrored at random, and a door that no path comes to is walled up.

_legend: &legend
  "+": closed_door
  "'": door
  "~": water
  ",": moss
  "^": spike_trap
  '"': dry_grass
  Y: brazier
  z: { tile: dry_grass, actor: orc, stats: { sleepy: 1 } }
  s: { actor: snake }
  w: { actor: wolf }
  o: { actor: orc, stats: { sleepy: 1 } }
  O: { actor: ogre, stats: { sleepy: 1 } }
  "&": { actor: gargoyle }
  W: { actor: wyrm }
  $: { item: gold }
  "!": { item: healing_potion }
  "%": { item: meat }
  "*": { item: smoke_bomb }
  ")": { item: sword }
  T: { item: war_hammer }
  "0": { item: egg }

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
      #.~~#$....#~~.#
      '.~~#!.w..+...'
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
      #.s.#.$.#...#
      #...#...#...#
      ##+###+###+##
      '...........'
      ##+###+###+##
      #...#...#.*.#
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
      #.#.$s#.#.#
      #.#####.#.#
      #.......#.'
      ###########

  # Each of these belongs to one level.

  barracks:
    legend: *legend
    map: |
      ###########
      #z"""z"..$#
      #"""""..Y.#
      +...,,,..)#
      #.Y.......#
      #.."z"...%#
      #####+#####

  gallery:
    legend: *legend
    map: |
      ###############
      ###&#######&###
      +............!#
      #............$#
      #######.#######
      ###############

  larder:
    legend: *legend
    map: |
      ####+######
      #.......%%#
      #.Y..^.O.T#
      #.......$%#
      ####+######

  nest:
    legend: *legend
    map: |
      ######'######
      ###.......###
      #...#...#...#
      #....$.$....#
      '..,..W.$,..'
      #...$.0.....#
      #...#.$.#...#
      ###.......###
      ######'######
