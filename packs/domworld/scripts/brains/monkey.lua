-- All depends on how far away the nearest monkey in view is.

local odds = require("lib/odds")
local space = require("lib/space")

local PERSONAL_SPACE, NEAR_VIEW, MAX_VIEW = 2, 24, 50

---@param me Me
return function(me)
  local other, distance, bearing = space.nearest_ahead(me)
  if other and distance <= PERSONAL_SPACE then
    if math.random() < odds(me, other) then return act.attack(other) end
    me:note("lost a mental battle with " .. other)
    return act.wait()
  end
  if distance <= NEAR_VIEW then return act.walk(me.heading) end
  if distance <= MAX_VIEW then return act.walk(bearing) end
  return act.search()
end
