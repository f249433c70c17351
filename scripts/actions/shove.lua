-- Knocks a neighbour back, or tips a brazier over.

local combat = require("lib/combat")
local knock = require("lib/knock")

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local cell = actor.pos + direction
    if world:tile_is(cell, "brazier") then return world:perform(actor, act.tip(direction)) end
    local victim = actor:adjacent(cell) and combat.creature_at(world, cell)
    if not victim or victim == actor then return false, "there is nobody there to shove" end
    local refusal = knock.refusal(victim)
    if refusal then return false, refusal end
    knock.back(world, victim, actor, "shove")
  end,
}
