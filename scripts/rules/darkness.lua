local combat = require("lib/combat")
local status = require("lib/status")

---@param world World
---@param potion Thing
---@param opener Thing
local function spill(world, potion, opener)
  for _, creature in ipairs(combat.splashed(world, potion)) do
    status.give(world, creature, creature == opener and "shade" or "blind", potion.turns)
  end
  if not potion.holder then world:remove(potion) end
end

---@type Rules
return { on_use = spill, on_land = spill }
