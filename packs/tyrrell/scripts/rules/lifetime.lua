-- Keeps the calendar and the score.

local clock = require("lib/clock")

local METRICS = { "matings", "health", "hunger", "thirst", "dirt" }

---@param world World
---@param animal Thing
local function record(world, animal)
  for _, stat in ipairs(METRICS) do
    world:record(stat, animal[stat])
  end
end

---@type Rules
return {
  on_turn = function(world)
    if clock.light_left(world.turn) == 0 then world:say("Night falls.") end
    if world.turn % clock.DAY == 0 then world:say("The sun rises.") end
  end,
  on_turn_end = function(world)
    for _, animal in ipairs(world:all("animal")) do
      record(world, animal)
    end
    if world.turn >= world.params.days * clock.DAY then world:finish("survived") end
  end,
  on_end = function(world, animal, death)
    record(world, animal)
    world:finish(death)
  end,
  on_ripen = function(world, at) world:set_tile(at, "berries") end,
}
