actors:
  prisoner:
    description: It plays with its neighbours and itself, and then copies whoever earned the most.
    glyph: "■"
    color: blue
    sight: 1
    brain: imitator
    rules: [payoff]
    stats: { cooperates: true, payoff: 0 }

levels:
  lattice: { size: [70, 70], spawns: { prisoner: 4900 } }

games:
  dilemma:
    description: Cooperators and defectors on a lattice. Neither dies out.
    start: lattice
    order: together
    params:
      temptation: 1.85 # what a defector earns from a cooperator, who would earn 1
      defectors: 0.1 # their share at the start
    rules: [society]
    hud: [cooperation]
