-- An ant that looks for food. It steers at the edge of a trail, and in the thick of one it just keeps going.

local steer = require("lib/steer")

local FAINT, THICK = 0.05, 2

---@param me Me
return function(me)
  if me:amount("food") > 0 then return act.load(me.heading + 180 + steer.wiggle()) end
  local scent = me:amount("scent")
  local heading = scent >= FAINT and scent < THICK and steer.uphill(me, "scent") or me.heading
  return act.crawl(heading + steer.wiggle())
end
