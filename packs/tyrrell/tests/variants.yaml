# The other minds meet each need as `posh` does. Each animal here has a pen, and a need, of its own.
_pens: &pens
  game: tyrrell
  legend:
    "~": { tile: pool, actor: animal, stats: { thirst: 0.9 } }
    "%": { tile: berries, actor: animal, stats: { hunger: 0.9 } }
    t: { actor: animal, stats: { thirst: 0.9 } }
    h: { actor: animal, stats: { hunger: 0.9 } }
    d: { actor: animal, stats: { dirt: 0.9 } }
    "=": { tile: bog, actor: animal }
    ",": heather
    a: animal
    F: fox
    m: mate
  map: |
    ~#%#t.#h.#d#=,#a.#am#
    #####################
    ..a.F#a...m##########
  setup: &mind for _, animal in world:all("animal") do animal.brain = world.params.mind end
  turns: 2
  expect:
    - { actor: animal, chose: drink }
    - { actor: animal, chose: eat }
    - { actor: animal, chose: seek water }
    - { actor: animal, chose: seek food }
    - { actor: animal, chose: groom }
    - { actor: animal, chose: leave bog }
    - { actor: animal, chose: roam }
    - { actor: animal, chose: court, turn: 1 }
    - { actor: animal, chose: mate, turn: 2 }
    - { actor: animal, chose: escape }
    - { actor: animal, chose: approach }

_dusk: &dusk
  game: tyrrell
  seeds: 1..2
  expect:
    - { actor: animal, chose: go home }
    - { actor: animal, on: den, chose: sleep, turn: 125 }

a reactive animal meets each need:
  <<: *pens
  params: { mind: reactive }

an animal that scores its needs meets each:
  <<: *pens
  params: { mind: utility }

a reactive animal goes home to sleep:
  <<: *dusk
  params: { mind: reactive, foxes: 0, mates: 0 }

so does an animal that scores its needs:
  <<: *dusk
  params: { mind: utility, foxes: 0, mates: 0 }

an animal with no mind tries every skill that can act:
  game: tyrrell
  params: { mind: random }
  legend: { ",": heather, "~": pool, "%": berries, "=": bog, n: den, a: { tile: den, actor: animal }, m: mate, F: fox }
  map: |
    a~%=,m~F
    %m~=,~~~
  setup: *mind
  seeds: 1..10
  turns: 30
  expect:
    - { actor: animal, did: drink, share: 0.3 }
    - { actor: animal, did: eat, share: 0.3 }
    - { actor: animal, did: sleep, share: 0.1 }
    - { actor: animal, did: mate, share: 0.1 }

an animal walks up to a mate that it sees:
  game: tyrrell
  legend: { a: animal, m: mate }
  map: "a....m"
  expect:
    - { actor: animal, chose: breed/approach, turn: 1 }

a fox bites an animal that has nowhere to run:
  game: tyrrell
  legend: { a: animal, F: fox }
  map: "aF"
  expect:
    - { actor: fox, did: bite }
    - { actor: animal, stats: { health: "< 0.8" } }

a bush that has been stripped ripens again:
  game: tyrrell
  legend: { "%": twigs }
  map: "%"
  setup: world:after(3, pos(0, 0), "ripen")
  expect:
    - { tile: { berries: [0, 0] }, turn: 3 }
