-- It chases an animal that is in the open. Once it has bitten it, or seen it hide, it moves on.

local trek = require("lib/trek")

local RESPITE = 25

---@param me Me
return function(me)
  local prey = not me:remembers("done") and me:nearest("animal")
  if not prey then return trek(me) end
  if me:tile_is(prey, "shelter") then
    me:remember("done", true, RESPITE)
    return trek(me)
  end
  return me:adjacent(prey) and act.bite(prey) or me:step_toward(prey)
end
