# The tiles that any game can use. terrain.yaml has the dungeon's own.

tiles:
  floor: { glyph: ".", sprite: floor, color: "#77736c", background: "#17161a" }
  wall: { glyph: "#", sprite: wall, color: "#a39a8b", background: "#36323a", solid: true, opaque: true }
  door:
    name: open door
    glyph: "+"
    sprite: door
    under: floor
    color: brown
    background: "#3a2814"
  closed_door:
    description: Walk into it to open it.
    glyph: "="
    sprite: closed_door
    color: orange
    background: "#3a2814"
    solid: true
    opaque: true
    opens_to: door
    rules: [door]
  stairs: { glyph: ">", sprite: stairs, color: yellow, background: "#17161a", description: Press > to go down. }
  upstairs: { name: stairs up, glyph: "<", sprite: upstairs, color: yellow, background: "#17161a", description: Press < to go up. }
  water:
    description: Too deep to wade.
    glyph: "~"
    sprite: water
    color: blue
    background: "#12203e"
    solid: true
    tags: [low] # missiles cross it
