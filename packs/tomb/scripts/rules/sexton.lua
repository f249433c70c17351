local function has_gift(_, _, sexton) return sexton:items()[1] end
local function give(world, hero, sexton) world:give(hero, sexton:items()[1]) end

return require("lib/menu").dialogue("sexton", {
  start = {
    text = "Another robber. I bury your kind, when there is enough left.",
    { "What is down there?", to = "foes" },
    { "How do I get out?", to = "out" },
    { "Can you help me?", to = "gift", when = has_gift, run = give },
  },
  foes = { text = "Bloats burst. Mummies are slow. Tread on any bones.", { "I see.", to = "start" } },
  out = { text = "Press < on any stairs, and your score doubles. Few do.", { "I see.", to = "start" } },
  gift = { text = "This potion heals. Remember its colour.", { "Thank you.", to = "start" } },
})
