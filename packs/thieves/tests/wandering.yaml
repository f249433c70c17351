a thief with nobody to rob loiters:
  legend: { t: thief }
  map: "..t.."
  expect:
    - { actor: thief, chose: loiter, turn: 1 }
