games:
  heist:
    description: Steal the crown and leave by the window. The watch sees only what its lanterns light.
    start: museum
    player: burglar
    rules: [lanterns]
    params:
      alarm_turns: 20 # how long the watch hunts after it last saw you
    keys:
      t: [toss, cell]
      c: [close, direction] # base's
    views: [lanterns, hud]
    hud: [haul] # travel stops when it changes
    labels: [mood]

actors:
  burglar:
    description: You have studied the plans, and you know every boot by its sound.
    glyph: "@"
    sight: all
    team: burglars
    brain: burglar
    rules: [prowling]
    stats: { coins: 3, haul: 0 }
  watchman:
    description: He sees only what his lantern lights, and he goes to look at any noise.
    glyph: W
    color: light_blue
    speed: 50
    sight: 5
    fov: 90
    knows: seen # so he does not know which doors you have opened
    team: watch
    brain: watchman
    rules: [watchful]
    stats:
      round: [] # the cells that he walks between, each as [x, y]
      beam: [] # the cells that his lantern lights, for the burglar to keep out of
      mood: ~
  sergeant:
    extends: watchman
    description: The vault's key hangs from his belt. Walk into him while he suspects nothing.
    glyph: S
    rules: [watchful, keyholder]

items:
  brass_key: { glyph: "-", color: orange, tags: [key], stats: { fits: brass_door } }
  vault_key: { glyph: "-", color: cyan, tags: [key], stats: { fits: vault_door } }
  jewel: { glyph: $, color: lime, tags: [valuable], stats: { worth: { one_of: [50, 100, 150] } } }
  crown:
    description: It stands on a bell push.
    glyph: "*"
    color: gold
    tags: [valuable]
    rules: [wired]
    stats: { worth: 1000 }
