# The dungeon's own tiles, and the sites that a level's `spawns` scatter to make them.

tiles:
  rock: { extends: wall, glyph: " ", background: "#0c0b0e" }
  corridor: { extends: floor, color: "#8a7a5c", background: "#1e1a16" }
  earth_wall: { extends: wall, name: wall, color: "#b08a5a", background: "#40301e" }
  cave_wall: { extends: wall, name: wall, color: "#7f9c84", background: "#26362c" }
  crypt_wall: { extends: wall, name: wall, color: "#8f9cc0", background: "#2a3046" }
  temple_wall: { extends: wall, name: wall, color: "#b894c4", background: "#3c2a46" }
  lair_wall: { extends: wall, name: wall, color: "#c8785c", background: "#48221c" }
  gate:
    extends: stairs
    name: locked gate
    description: The stairs are behind it. Press > here with the warden's key.
    color: cyan
    background: "#16343a"

  moss: { extends: floor, glyph: ",", color: green, background: "#121c14", description: It muffles your steps. }
  stubble: { extends: floor, name: grazed moss, color: dark_green, background: "#121c14", rules: [regrowing] }
  ferns:
    extends: floor
    description: Tall enough to hide in.
    glyph: '"'
    color: green
    background: "#16281a"
    opaque: true
  web: { glyph: "%", color: light_grey, background: "#26262c", cost: 5, rules: [web], description: It holds you and calls the spider. }

  hidden_trap: { extends: floor, name: floor, rules: [hidden_trap] }
  spike_trap:
    description: It wounds whoever steps on it, every time. Lead a monster over it.
    glyph: "^"
    color: red
    background: "#17161a"
    cost: 12
    tags: [trap]
    rules: [trap]
  gong_trap:
    description: A plate that sounds a gong, for all the level to hear.
    glyph: "^"
    color: yellow
    background: "#17161a"
    cost: 12
    tags: [trap]
    rules: [trap]

  # These lie over another tile for a while: see scripts/lib/overlay.lua.
  smoke: { glyph: "░", color: light_grey, background: "#44444c", opaque: true, tags: [overlay], rules: [fading] }
  peril: { name: line of attack, description: Get off it!, glyph: "×", color: yellow, background: "#8c1c1c", tags: [overlay] }
  flames: { glyph: "▲", color: yellow, background: "#b4480c", cost: 6, tags: [overlay], rules: [fading, burning] }

items:
  site: { description: It turns the floor within `spread` into a tile., glyph: "^", rules: [site], stats: { becomes: hidden_trap, spread: 0 } }
  spike_site: { extends: site, stats: { becomes: spike_trap } }
  moss_site: { extends: site, glyph: ",", stats: { becomes: moss, spread: 3 } }
  fern_site: { extends: site, glyph: '"', stats: { becomes: ferns, spread: 2 } }
