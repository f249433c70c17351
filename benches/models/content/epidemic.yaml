actors:
  citizen:
    description: It walks about, and often stays where it is while it is infectious.
    blocks: false
    sight: 1
    brain: citizen
    rules: [disease]
    stats: { stage: susceptible }

levels:
  town: { size: [100, 100], spawns: { citizen: 2500 } }

games:
  epidemic:
    description: A disease spreads among walkers, whose immunity does not last.
    start: town
    order: shuffled
    params:
      first_cases: 50
      contagion: 0.1 # the chance of infecting each neighbour in a turn
      rest: 0.5 # the chance that an infectious citizen does not walk
      incubation: 3 # turns
      illness: [5, 15]
      immunity: 30
    rules: [outbreak]
    hud: [susceptible, exposed, infectious, recovered]
