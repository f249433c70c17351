-- Bursts into poison gas under a foot, or under anything that is thrown at it.

local hazard = require("lib/hazard")
local tell = require("lib/tell")

---@param world World
---@param cell Pos
local function burst(world, cell)
  world:set_tile(cell, "floor")
  hazard.release_poison(world, cell)
  if tell.is_seen(world, cell) then
    tell.say(world, "The puffball bursts in a cloud of poison!", "warning")
  end
end

---@type Rules
return {
  on_enter = function(world, cell, mover)
    if hazard.treads(mover) then burst(world, cell) end
  end,
  on_struck = burst,
}
