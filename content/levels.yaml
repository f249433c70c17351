# The dungeon, from the top down. Another pack joins in by tagging a vault `dungeon`, or by appending to a
# spawn table:
#
#   patches:
#     base:dungeon_creatures: { append: { entries: { newt: 2 } } }

spawn_tables:
  dungeon_creatures:
    entries:
      bug: 3
      snake: 3
      rat: { weight: 3, count: [2, 4] }
      bat: 2
  dungeon_items:
    entries:
      gold: 8
      arrows: 2
      healing_potion: 3
      meat: 2
      haste_potion: 2
      slowness_potion: 2
      light_potion: 1
      darkness_potion: 2
      smoke_bomb: 2
      trap_kit: 2
      fire_flask: 2
      gas_flask: 2
  wolf_pack: { entries: { wolf: { count: 4, with: { grass_site: 1 } } } }
  kobold_gang: { entries: { kobold: { count: [3, 4], with: { spike_site: 2, grass_site: 1 } } } }
  orc_camp: { entries: { orc: { count: 2, with: { gold: 1, brazier_site: 1, grass_site: 1 } } } }
  deer_herd: { entries: { deer: { count: [3, 4], with: { moss_site: 1 } } } }
  war_band: { entries: { alchemist: { with: { orc_veteran: 2, archer: 1, brazier_site: 1, pool_site: 1 } } } }

levels:
  halls:
    size: [64, 34]
    generator: suites
    params: { rock: rock, path: corridor, start: farthest_from_centre, calm: 8 }
    vaults: { dungeon: 1 }
    spawns:
      { dungeon_creatures: [5, 6], bug: 1, goblin: 1, orc: 2, wolf: 1, dungeon_items: [5, 6], dagger: 1, vigour_potion: 1, moss_site: 2,
        fire_flask: 1, pool_site: 7, brazier_site: 6, spike_site: 7, grass_site: 7 }
  warren:
    size: [60, 30]
    generator: rooms
    params: { rock: rock, wall: earth_wall, path: corridor, doors: 0.4, loops: 0.5, calm: 9 }
    vaults: { barracks: 1, dungeon: [0, 1] }
    spawns:
      { dungeon_creatures: 2, goblin: 2, kobold_gang: 2, archer: 1, brigand: 1, dungeon_items: [4, 5], jerkin: 1, vigour_potion: 1, spike_site: 13, site: 3,
        pool_site: 3, brazier_site: 4, puffball_site: 3, grass_site: 7 }
  cave:
    size: [64, 34]
    generator: caves
    params: { rock: rock, wall: cave_wall, calm: 10 }
    vaults: { dungeon: [0, 1] }
    spawns:
      { dungeon_creatures: 2, wolf_pack: 2, deer_herd: 2, lynx: 1, spider: 2, dungeon_items: [4, 5], slippers: 1, vigour_potion: 1, moss_site: 5, fern_site: 7,
        pool_site: 14, puffball_site: 8, grass_site: 10 }
  crypt:
    size: [60, 32]
    generator: rooms
    params: { rock: rock, wall: crypt_wall, path: corridor, door: closed_door, stairs: gate, loops: 0.6, calm: 9 }
    vaults: { dungeon: 1, gallery: 1 }
    spawns:
      { dungeon_creatures: 2, warden: 1, guard: 4, gargoyle: 1, dungeon_items: [5, 6], vigour_potion: 1, site: 5,
        pool_site: 8, brazier_site: 9, spike_site: 9 }
  temple:
    size: [64, 34]
    generator: suites
    params: { rock: rock, wall: temple_wall, path: corridor, calm: 10 }
    vaults: { dungeon: 1, larder: 1 }
    spawns:
      { dungeon_creatures: 1, war_band: 1, orc_camp: 1, alchemist: 1, acolyte: 1, goblin: 2, ogre: 1, gargoyle: 1, dungeon_items: [5, 6], vigour_potion: 1, spike_site: 9, site: 3,
        pool_site: 8, brazier_site: 8, grass_site: 5 }
  lair:
    size: [56, 30]
    generator: caves
    params: { rock: rock, wall: lair_wall, start: farthest_from_centre, stairs_at: none, calm: 8 }
    vaults: { nest: 1 }
    spawns:
      { bat: 3, kobold_gang: 1, spider: 1, dungeon_items: 4, smoke_bomb: 1, haste_potion: 1,
        pool_site: 4, puffball_site: 4, brazier_site: 4, grass_site: 6 }
