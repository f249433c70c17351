-- Picks up a piece of food, and crawls on.

local crawl = require("lib/crawl")

---@type ActionScript
return {
  run = function(world, ant, heading)
    if world:amount("food", ant.pos) <= 0 then return false, "there is no food here" end
    world:emit(ant.pos, "taken")
    ant.brain, ant.color = "carrier", "orange"
    crawl(world, ant, heading)
  end,
}
