tiles:
  ground: { glyph: " ", sprite: ground, background: "#14161a" }
  brick:
    description: A shell breaks it.
    glyph: "▒"
    sprite: brick
    color: "#c4622d"
    background: "#4a2414"
    solid: true
    opaque: true
    opens_to: ground
    tags: [hard]
  steel:
    description: Shells do nothing to it.
    glyph: "#"
    sprite: steel
    color: "#c5ccd6"
    background: "#59616e"
    solid: true
    opaque: true
    tags: [hard]
  pond:
    name: water
    description: It stops tanks, but not shells.
    glyph: "~"
    sprite: base:water
    color: "#5aa9f0"
    background: "#12305e"
    solid: true
    tags: [water]
  bush:
    description: Tanks and shells pass through it. In fog, it hides what is behind it.
    glyph: '"'
    sprite: bush
    color: "#58b84a"
    background: "#16351a"
    opaque: true

actors:
  tank:
    glyph: "▲"
    sprite: { image: tank, rotate: true }
    sight: 9 # in fog
    brain: hunter
    rules: [tank]
    stats:
      hp: 3
      reload: 0 # turns until it can fire
      home: false # where its headquarters is
      goal: false # where the enemy's is
  red_tank: { extends: tank, team: red, color: "#ff6b5e" }
  blue_tank: { extends: tank, team: blue, color: "#6bd0ff" }
  headquarters:
    description: One hit from anyone loses the battle.
    glyph: "★"
    sprite: headquarters
    speed: 0
    rules: [headquarters]
  red_headquarters: { extends: headquarters, team: red, color: "#ff6b5e" }
  blue_headquarters: { extends: headquarters, team: blue, color: "#6bd0ff" }

items:
  shell: { glyph: "•", sprite: { image: shell, rotate: true }, color: white, description: It flies two cells a turn. }

levels:
  field:
    generator: field
    size: [21, 21]
    params: { wall: steel, connect: false, stairs: false } # digging would spoil its symmetry

games:
  tanks:
    description: Up and down drive, left and right rotate, space fires. Hit the blue star, and guard the red.
    start: field
    player: red_tank
    order: together
    movement: 4
    tick_rate: 6
    rules: [shells, referee]
    params:
      map: generated # or river, fortress, forest
      fog: false # if true, a tank senses only what is in its line of sight
      time_limit: 400 # turns, after which it is a draw
    keys: { up: forward, down: back, left: rotate_left, right: rotate_right, space: fire }
    sides:
      red: &crew { actors: tank, actions: [forward, back, rotate_left, rotate_right, fire] }
      blue: *crew
    labels: [hp]
    hud: [hp, reload, red_tanks, blue_tanks]
