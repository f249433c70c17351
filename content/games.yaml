games:
  dungeon:
    description: Walk into creatures to fight them and into doors to open them. Find the stairs down.
    start: halls
    player: player
    rules: [dungeon]
    keys: { ">": descend, c: [close, direction] }
    hud: [hp, depth]
