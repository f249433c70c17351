the robber finds its way down:
  game: tomb
  autoplay: true
  turns: 10
  legend: { ">": stairs, $: coins }
  map: "@.$.>"
  expect:
    - { actor: player, did: delve, stats: { gold: "> 40" } }
