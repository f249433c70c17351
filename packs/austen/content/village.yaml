tiles:
  lawn: { glyph: " ", background: "#16240f", cost: 2 }
  lane: { glyph: "·", color: "#8a7a5c", background: "#2a2417" }
  parlour: { glyph: " ", background: "#2e2019" }
  oak: { glyph: "♣", color: dark_green, background: "#16240f", solid: true }
  green: { extends: lawn, glyph: ",", color: dark_green, cost: 1, tags: [promenade] }
  ballroom: { glyph: "·", color: dark_yellow, background: "#3a2a18", tags: [promenade] }
  library: { extends: parlour, glyph: "≡", color: brown }
  church: { glyph: "·", color: grey, background: "#24243a" }
  altar: { extends: church, glyph: "†", color: gold }

levels:
  meryton:
    legend:
      { ".": lawn, ":": lane, "_": parlour, "T": oak, ",": green, "o": ballroom, "=": library, "-": church,
        "+": altar, "'": door, "~": water,
        E: { tile: parlour, actor: elizabeth }, J: { tile: parlour, actor: jane },
        L: { tile: parlour, actor: lydia }, K: { tile: parlour, actor: kitty },
        M: { tile: parlour, actor: mary }, C: { tile: parlour, actor: charlotte },
        d: { tile: parlour, actor: darcy }, b: { tile: parlour, actor: bingley },
        f: { tile: parlour, actor: fitzwilliam }, c: { tile: parlour, actor: collins },
        y: { tile: parlour, actor: denny }, w: { tile: parlour, actor: wickham } }
    map: |
      T...T.............T.#########.T..............T....T.
      .###########........#---+---#.......#############...
      .#E__J__#==#..T.....#-------#..T....#__d_____b__#.T.
      .#_L__K_'__#........#-------#.......#_____f_____#...
      .#___M__#==#........#-------#.......#___________#...
      .####''#####....T...###'''###...T...#####''######...
      .....::................:::...............::.......T.
      ::::::::::::::::::::::::::::::::::::::::::::::::::::
      ..T......:.......,,,,,,,,,,,,,,,.......::.......:...
      .......##'##....,,,,,,,,,,,,,,,,,..####''####...:..T
      .T.....#_C_#...,,,,,T,,,,,,,T,,,,,.#oooooooo#...:...
      .......#___#...,,,,,,,,~~~,,,,,,,,:'oooooooo#.##'##.
      ....T..#####...,,,,,,,~~~~~,,,,,,,.#oooooooo#.#y__#.
      ................,,,,,,,~~~,,,,,,,..#oooooooo#.#__w#.
      .#####...T.......,,,,,,,,,,,,,,,...##########.#####.
      .#c__':::::::::::::::::::::.........................
      .#####......T.....T............T.......T....~~~...T.
      T......T...........................T......~~~~~~~...

games:
  austen:
    description: Twelve single people and one church. Press Tab to see what they are thinking.
    start: meryton
    order: shuffled
    params:
      arranged: [[charlotte, collins]] # These start engaged, so they never flirt.
    rules: [season]
    hud: [weddings]
