games:
  dungeon:
    description: Steal the wyrm's egg from six levels down, and outwit everything on the way back.
    start: halls
    player: player
    rules: [outfitting, chronicle, quest, stealth, statuses, moods, landmarks, menus, story]
    views: [torchlight, dangers, tactics, hud]
    params:
      levels: [halls, warren, cave, crypt, temple, lair]
      hp: 30
      kit: [bow, arrows, healing_potion, smoke_bomb, gold]
    keys:
      ">": descend
      "<": climb
      a: [use, item]
      i: inventory
      t: [aim, item]
      f: [shoot, actor]
      g: take
      d: [drop, item]
      c: [wedge, direction]
      s: [shove, direction]
      e: [kindle, direction]
      w: whistle
    hud: [hp, max_hp, status, depth, arrows, gold]
    labels: [hp, mood, status, label]
    danger: monster
