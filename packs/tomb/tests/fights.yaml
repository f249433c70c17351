a skeleton fights, and leaves bones:
  game: tomb
  legend: { s: skeleton }
  map: "@..s"
  keys: ".lllll"
  expect:
    - { message: The skeleton hits you }
    - { message: Your attack kills the skeleton }
    - { screen: hp 40/40, turn: 1 }
