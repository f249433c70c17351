-- Leaves its food in the nest, and crawls on.

local crawl = require("lib/crawl")

---@type ActionScript
return {
  run = function(world, ant, heading)
    ant.brain, ant.color = nil, nil
    crawl(world, ant, heading)
  end,
}
