tiles:
  heather: { glyph: "·", color: "#5d6b3c", background: "#1c2413" }
  pool: { glyph: "~", color: light_blue, background: "#16305a" }
  berries: { glyph: "%", color: pink, background: "#1c2413" }
  twigs: { glyph: "%", color: "#4a4430", background: "#1c2413", description: Its berries will grow back. }
  bog: { glyph: "≈", color: "#8a6aa0", background: "#2a1a30", cost: 8, description: It hurts to stand in. }
  thicket: { glyph: "♣", color: dark_green, background: "#12200f", solid: true, tags: [shelter] }
  den: { glyph: "∩", color: gold, background: "#3a2814", solid: true, tags: [shelter] }

actors:
  animal:
    description: Its needs run from 0 to 1, and cost it health at the top.
    glyph: a
    color: white
    sight: 6
    blocks: false
    passes: [shelter]
    brain: posh
    rules: [body, landmarks]
    stats: { health: 1, hunger: 0.3, thirst: 0.3, dirt: 0.2, matings: 0 }
  mate: { glyph: m, color: yellow, speed: 40, blocks: false, brain: rambler, description: It must be courted first. }
  fox: { glyph: F, color: red, speed: 80, sight: 5, blocks: false, brain: fox, description: It cannot enter shelter. }

levels:
  heath: { generator: heath, size: [48, 22], params: { connect: false, start: false, stairs: false } }

games:
  tyrrell:
    description: One animal, six needs, and mates to find. Try --set mind=utility, reactive or random.
    start: heath
    params: { mind: posh, days: 10, foxes: 3, mates: 4 }
    # A preset that changes nothing just says that the value is allowed. List a brain of your own here.
    presets:
      mind: { utility: {}, reactive: {}, posh: {}, random: {} }
    rules: [lifetime]
    hud: [matings, health, hunger, thirst, dirt]
