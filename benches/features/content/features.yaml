actors:
  host: { glyph: "@", sight: 60, brain: idle }
  pawn: { glyph: p, team: pawns, sight: 6 }
  boxer: { brain: idle }

levels:
  hall: { size: [80, 50] }
  annex: { size: [80, 50] }
  ring:
    legend: { r: { actor: boxer, team: red }, b: { actor: boxer, team: blue } }
    map: r..b

games:
  features:
    start: hall
    player: host
    rules: [work]
    views: [screen]
    params:
      work: nothing # what rules/work.lua does
      count: 0 # how much of that it does
      pawns: 0
      brain: idle # the pawns' brain
      lead: idle # the player's brain
  bout:
    start: ring
    sides: { red: { actors: boxer }, blue: { actors: boxer } }
