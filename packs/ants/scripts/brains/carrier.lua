-- An ant that has food. It follows the smell of the nest.

local steer = require("lib/steer")

---@param me Me
return function(me)
  if me:tile_is(me.pos, "nest") then return act.unload(me.heading + 180 + steer.wiggle()) end
  return act.carry(steer.uphill(me, "nest") + steer.wiggle())
end
