-- Knocks a neighbour back, or tips a brazier over.

local knock = require("lib/knock")

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local cell = actor.pos + direction
    if world:tile_is(cell, "brazier") then return world:perform(actor, act.tip(direction)) end
    for _, victim in ipairs(actor:adjacent(cell) and world:at(cell) or {}) do
      if victim.hp and victim ~= actor then
        local reason = knock.resists(victim)
        if reason then return false, ("the %s is %s"):format(victim.name, reason) end
        return knock.back(world, victim, actor, "shove")
      end
    end
    return false, "there is nobody there to shove"
  end,
}
