a burglar who cannot get at the key hides behind a curtain:
  game: heist
  legend: { "-": brass_key, '"': curtain }
  map: '"..@#-'
  autoplay: true
  turns: 5
  expect:
    - { actor: player, chose: hide, turn: 1 }
    - { actor: player, on: curtain }

with no curtain either, the burglar backs away from the watch:
  game: heist
  legend: { "-": brass_key, W: { actor: watchman, facing: [1, 0] } }
  map: "..@.W#-"
  autoplay: true
  turns: 1
  expect:
    - { actor: player, chose: back off, at: [1, 0] }
