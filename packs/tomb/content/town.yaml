_wares: &wares [sling, jerkin, great_axe, plate_mail, scroll_of_fire, scroll_of_charm, potion_of_healing]
tiles:
  turf: { glyph: ",", sprite: turf, color: "#5a9a50", background: "#142414" }
  yew: { extends: turf, glyph: "♣", sprite: yew, color: green, solid: true }
  grave: { extends: turf, glyph: "†", sprite: grave, color: light_grey, solid: true }
actors:
  sexton: { glyph: "@", sprite: sexton, color: cyan, rules: [kit], stats: { kit: [potion_of_healing] } }
  pedlar: { glyph: "@", sprite: pedlar, color: gold, rules: [kit], stats: { kit: *wares } }
levels:
  town: { generator: town, size: [48, 16], rules: [sexton] }
vaults:
  stall: { legend: { p: pedlar, "&": brazier }, map: ".....\n.&p&.\n....." }
patches:
  catacomb: { append: { vaults: { stall: [0, 1] } } }
  hero: { set: { stats.depth: 0 } }
  tomb: { set: { start: town }, append: { rules: [shop] } }
