# The dungeon. Another pack joins in by tagging a vault `dungeon`, or by appending to a spawn table:
#
#   patches:
#     base:dungeon_creatures: { append: { entries: { thief: 2 } } }

tiles:
  rock: { extends: wall, glyph: " ", background: "#0c0b0e" }
  corridor: { extends: floor, color: "#8a7a5c", background: "#1e1a16" }

spawn_tables:
  dungeon_creatures:
    entries:
      bug: { weight: 4, count: [1, 2] }
      snake: 4
      wolf: { weight: 2, count: [1, 2] }
  dungeon_items:
    entries: {}

levels:
  halls:
    size: [80, 50]
    generator: suites
    params: { rock: rock, path: corridor, start: farthest_from_centre, calm: 8 }
    vaults: { dungeon: [1, 2] }
    spawns: { dungeon_creatures: [8, 11], dungeon_items: [5, 8] }
  crypt:
    size: [80, 50]
    generator: rooms
    params: { rock: rock, path: corridor, door: closed_door, calm: 8 }
    vaults: { dungeon: [1, 3] }
    spawns: { dungeon_creatures: [10, 14], dungeon_items: [5, 8] }
  cave:
    size: [80, 50]
    generator: caves
    params: { rock: rock, calm: 8 }
    vaults: { dungeon: [0, 1] }
    spawns: { dungeon_creatures: [12, 16], dungeon_items: [5, 8] }
