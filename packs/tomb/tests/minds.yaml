a necromancer raises the dead before it shoots:
  game: tomb
  legend: { n: necromancer, "%": bones }
  map: "@...n%"
  expect:
    - { actor: necromancer, chose: raise the dead, turn: 1 }
    - { actor: necromancer, did: strike, distance: { player: 4 }, turn: 2 }
