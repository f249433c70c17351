an arranged engagement skips flirting:
  game: austen
  legend: { "+": altar, "-": church, C: charlotte, c: collins, J: jane }
  map: |
    +--....C.......c
    ---............J
  turns: 40
  expect:
    - { actor: charlotte, chose: go to fiancé, turn: 1 }
    - { actor: charlotte, chose: go to church }
    - { actor: charlotte, chose: flirt, when: never }
    - { actor: collins, chose: flirt, when: never }
    - { outcome: every match is made }

strangers go through every step:
  game: austen
  legend: { "+": altar, "-": church, J: jane, b: bingley }
  map: |
    +--....J.......b
    ---.............
  turns: 600
  seeds: 1..5
  expect:
    - { actor: jane, chose: flirt, turn: 1 }
    - { actor: villager, chose: become engaged }
    - { actor: villager, chose: go to church }
    - { metrics: { weddings: 1 } }

one who is jilted goes back to flirting:
  game: austen
  params: { arranged: [[lydia, wickham]] }
  legend: { "+": altar, "-": church, L: lydia, w: wickham, y: denny }
  map: |
    +-........wL...y
    --..............
  turns: 30
  expect:
    - { actor: wickham, did: jilt }
    - { actor: lydia, chose: flirt }
    - { actor: lydia, remembers: shared.scandals }
