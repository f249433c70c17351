# The game of ../examples/gems, for Griddly. peers.py adds the map.
Version: "0.1"
Environment:
  Name: gems
  Player:
    AvatarObject: miner
    Observer: { TrackAvatar: true, RotateWithAvatar: false, Width: 7, Height: 7, OffsetX: 0, OffsetY: 0 }
  Termination:
    Win: [eq: ["gem:count", 0]]
    Lose: [eq: ["miner:count", 0]]
  Levels:
    - MAP

Actions:
  - Name: move
    Behaviours:
      - Src: { Object: miner, Commands: [mov: _dest] }
        Dst: { Object: _empty }
      - Src: { Object: miner, Commands: [mov: _dest, reward: 1] }
        Dst: { Object: gem, Commands: [remove: true] }
      - Src: { Object: miner, Commands: [reward: -1, remove: true] }
        Dst: { Object: spider }
  - Name: crawl
    InputMapping: { Internal: true }
    Behaviours:
      - Src: { Object: spider, Commands: [mov: _dest, exec: { Action: crawl, Delay: 1, Randomize: true }] }
        Dst: { Object: [_empty, gem] }
      - Src: { Object: spider, Commands: [exec: { Action: crawl, Delay: 1, Randomize: true }] }
        Dst: { Object: [wall, spider] }
      - Src: { Object: spider }
        Dst: { Object: miner, Commands: [reward: -1, remove: true] }

Objects:
  - { Name: miner, MapCharacter: A, Z: 2 }
  - { Name: spider, MapCharacter: s, Z: 2, InitialActions: [{ Action: crawl, Delay: 1, Randomize: true }] }
  - { Name: gem, MapCharacter: g, Z: 1 }
  - { Name: wall, MapCharacter: w, Z: 2 }
