# The dungeon's own tiles, and the sites that a level's `spawns` scatter to make them.

tiles:
  rock: { extends: wall, glyph: " ", background: "#0c0b0e" }
  corridor: { extends: floor, sprite: corridor, color: "#8a7a5c", background: "#1e1a16" }
  earth_wall: { extends: wall, name: wall, sprite: earth_wall, color: "#b08a5a", background: "#40301e" }
  cave_wall: { extends: wall, name: wall, sprite: cave_wall, color: "#7f9c84", background: "#26362c" }
  crypt_wall: { extends: wall, name: wall, sprite: crypt_wall, color: "#8f9cc0", background: "#2a3046" }
  temple_wall: { extends: wall, name: wall, sprite: temple_wall, color: "#b894c4", background: "#3c2a46" }
  lair_wall: { extends: wall, name: wall, sprite: lair_wall, color: "#c8785c", background: "#48221c" }
  gate:
    extends: stairs
    name: locked gate
    description: The stairs are behind it. Press > here with the warden's key.
    sprite: gate
    color: cyan
    background: "#16343a"

  moss: { extends: floor, glyph: ",", sprite: moss, color: green, background: "#121c14", description: It muffles your steps. }
  stubble: { extends: floor, name: grazed moss, sprite: stubble, color: dark_green, background: "#121c14", rules: [regrowing] }
  ferns:
    extends: floor
    description: Tall enough to hide in, and dry enough to burn.
    glyph: '"'
    sprite: ferns
    color: green
    background: "#16281a"
    opaque: true
    tags: [flammable]
  dry_grass:
    extends: floor
    description: It burns, and the fire runs through it a cell a turn. Press e to flick an ember.
    glyph: '"'
    sprite: dry_grass
    color: "#c8b060"
    background: "#242012"
    tags: [flammable]
  ash: { extends: floor, sprite: ash, color: "#55504c", background: "#121112" }
  splinters: { extends: floor, name: broken door, glyph: "'", sprite: splinters, color: brown }
  web:
    description: It holds you and calls the spider. It also burns.
    glyph: "%"
    sprite: web
    color: light_grey
    background: "#26262c"
    cost: 5
    tags: [flammable, hazard]
    rules: [web]
  puffball:
    description: Trodden on or hit by anything thrown, it bursts into poison gas.
    glyph: "♣"
    sprite: puffball
    color: lime
    background: "#17161a"
    cost: 12
    tags: [hazard]
    rules: [puffball]
  brazier:
    description: Walk into it, and its coals spill three cells the other way.
    glyph: "Ψ"
    sprite: brazier
    color: yellow
    background: "#4a2408"
    solid: true
    tags: [low]
    rules: [tippable]
  wedged_door:
    extends: closed_door
    description: It opens for the side that wedged it. Others must batter it down.
    glyph: "≡"
    sprite: wedged_door
    color: yellow
    rules: [wedged]

  hidden_trap: { extends: floor, name: floor, rules: [hidden_trap] }
  spike_trap:
    description: It wounds whoever steps on it, every time. Lead a monster over it, or shove one onto it.
    glyph: "^"
    sprite: spike_trap
    color: red
    background: "#17161a"
    cost: 12
    tags: [trap, hazard]
    rules: [trap]
  gong_trap:
    description: A plate that sounds a gong, for all the level to hear.
    glyph: "^"
    sprite: gong_trap
    color: yellow
    background: "#17161a"
    cost: 12
    tags: [trap, hazard]
    rules: [trap]

  # These lie over another tile for a while: see scripts/lib/overlay.lua.
  smoke: { glyph: "░", sprite: smoke, color: light_grey, background: "#44444c", opaque: true, tags: [overlay], rules: [fading] }
  # Only saves of format 1 have this tile. The amount `peril` marks such cells now.
  peril: { name: line of attack, description: Get off it!, glyph: "×", sprite: effects/peril, color: yellow, background: "#8c1c1c", tags: [overlay] }
  flames: { glyph: "▲", sprite: flames, color: yellow, background: "#b4480c", cost: 6, tags: [overlay, hazard], rules: [fading, burning] }

items:
  site:
    description: It turns floor into a tile. That is a share `density` of it within `spread`, or else a square of `side`.
    glyph: "^"
    rules: [site]
    stats: { becomes: hidden_trap, spread: 0, density: 0.65, side: 1 }
  spike_site: { extends: site, stats: { becomes: spike_trap } }
  brazier_site: { extends: site, glyph: "Ψ", stats: { becomes: brazier } }
  puffball_site: { extends: site, glyph: "♣", stats: { becomes: puffball } }
  pool_site: { extends: site, glyph: "~", stats: { becomes: water, side: 2 } }
  grass_site: { extends: site, glyph: '"', stats: { becomes: dry_grass, spread: 2, density: 0.85 } }
  moss_site: { extends: site, glyph: ",", stats: { becomes: moss, spread: 3 } }
  fern_site: { extends: site, glyph: '"', stats: { becomes: ferns, spread: 2 } }
