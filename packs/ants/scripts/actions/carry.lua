-- Lays scent, and crawls on.

local crawl = require("lib/crawl")

local DROP = 60

---@type ActionScript
return {
  run = function(world, ant, heading)
    local at = ant.pos
    world:set_amount("scent", at, world:amount("scent", at) + DROP)
    crawl(world, ant, heading)
  end,
}
