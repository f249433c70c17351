# Saves of wyrmind 0.1 have these tiles.
aliases: { lit_floor: floor, lit_boards: boards, lit_door: door }

tiles:
  boards: { description: They creak., glyph: "_", color: brown, background: "#17161a" }
  curtain: { description: No lantern shines into it., glyph: '"', color: red, background: "#301014", opaque: true }
  statue: { glyph: "&", color: light_grey, solid: true, opaque: true }
  locked_door:
    glyph: "8"
    solid: true
    opaque: true
    opens_to: door
    rules: [locked]
  brass_door: { extends: locked_door, color: orange }
  vault_door: { extends: locked_door, color: cyan }
  window: { description: The way out., glyph: "<", color: white, background: dark_blue, rules: [way_out] }

levels:
  museum:
    legend:
      _: boards
      '"': curtain
      "&": statue
      "=": closed_door
      B: brass_door
      V: vault_door
      "<": window
      $: jewel
      "-": brass_key
      "*": crown
      "1": { actor: watchman, stats: { round: [[11, 1], [29, 1], [29, 5], [11, 5]] } }
      "2": { actor: watchman, stats: { round: [[30, 8], [9, 8]] } }
      "3": { actor: watchman, stats: { round: [[11, 14], [29, 14], [29, 11], [11, 11]] } }
      "4": { actor: watchman, facing: [-1, 0], stats: { round: [[6, 2]] } } # a sentry
      S: { actor: sergeant, stats: { round: [[35, 8], [46, 8], [46, 14], [35, 14]] } }
    map: |
      #################################################
      #-.__...#"...........1.........."#.$.#"..___..."#
      #..__.4.#....&....&....&....&....#...#...._*_...#
      #$......=..........._$_..........=...V...___...$#
      #"......#....&....&....&....&....#.."#..........#
      ####=####"......................"########V#######
      #.......#####=#############=######".............#
      #.&...&.#"........."........."...#..............#
      #.......=...........2............B......S.......#
      #.&...&.#......__......"....__...#...&...&...&..#
      #.......####=###############=#####.....___......#
      #"......#....................3...#....._$_......#
      ###=#####..."..&&..___..&&.."....#...&...&...&..#
      #.....#$#......&&.._$_..&&.......#..............#
      <.@...=_=........................=_$#...........#
      #.....#.#"......................"####"........."#
      #################################################
