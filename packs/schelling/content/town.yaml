actors:
  resident: { description: It moves house until enough of its neighbours are like it., sight: all, brain: resident }
  amber: { extends: resident, team: amber, glyph: "●", color: "#f0a830" }
  azure: { extends: resident, team: azure, glyph: "■", color: "#3c8ce6" }

levels:
  town: { size: [40, 40] }
  city: { size: [100, 100] }

games:
  schelling:
    description: Two groups sort themselves out. Try --set minimum=5 --set survey=true.
    start: town
    order: shuffled
    params:
      size: small
      residents: 1000
      radius: 1 # of the square that is a neighbourhood
      minimum: 3 # like neighbours, or it moves
      survey: false # Whether to measure `segregation`, which costs more than the model does.
    presets:
      size:
        small: {}
        large: { start: city, params: { residents: 8000, radius: 2, minimum: 8 } }
    rules: [town]
    hud: [unhappy, moves]
