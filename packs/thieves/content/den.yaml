items:
  swag:
    extends: gold
    name: bag of swag
    description: Other people's gold, until now.
    color: purple
    stats: { quantity: { whole: [20, 40] } }

vaults:
  den:
    tags: [dungeon] # the dungeon's levels draw on vaults with this tag
    weight: 3
    legend: { "+": closed_door, t: thief, $: swag }
    map: |
      #########
      #$..#..$#
      #.t...t.#
      #...#...#
      ##+###+##
