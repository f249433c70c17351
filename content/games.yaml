games:
  dungeon:
    description: Steal the wyrm's egg from six levels down, and outwit everything on the way back.
    start: halls
    player: player
    rules: [outfitting, chronicle, quest, stealth, statuses, moods, landmarks, menus, story]
    views: [torchlight, dangers, badges, tactics, vitals]
    params:
      levels: [halls, warren, cave, crypt, temple, lair]
      hp: 30
      kit: [bow, arrows, healing_potion, smoke_bomb, gold]
    keys:
      ">": descend
      "<": climb
      a: { action: use, prompts: [item], help: "use, equip or stow an item" }
      i: { action: inventory, help: look through what you carry }
      t: { action: aim, prompts: [item], help: throw an item }
      f: { action: shoot, prompts: [actor], help: shoot the bow }
      s: { action: shove, prompts: [direction], help: "shove a foe, or tip a brazier" }
      e: { action: kindle, prompts: [direction], help: flick an ember at grass or a web }
      c: { action: wedge, prompts: [direction], help: "wedge a door shut, or slam it on a foe" }
      g: take
      d: [drop, item]
      w: { action: whistle, help: "tell the hound to stay, or to come" }
    hud: [hp, max_hp, status, depth, arrows, gold]
    labels: [hp, mood, status, label]
    danger: monster
