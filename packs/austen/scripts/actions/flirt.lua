-- Pays someone attention, which they may or may not notice.

local society = require("lib/society")

---@type ActionScript
return {
  cost = 300,
  ---@param other Thing
  run = function(world, actor, other)
    if not actor:adjacent(other) then return false, "that is too far away" end
    actor:remember("spoke to", other, 25)
    -- People grow less particular as the season wears on.
    local eagerness = 0.05 + world.turn / 250
    if math.random() < eagerness * society.regard(other, actor) * (1 - other.reserve) then
      other:remember("attention", actor, 5)
      world:say(("%s pays %s particular attention."):format(actor.name, other.name))
    end
  end,
}
