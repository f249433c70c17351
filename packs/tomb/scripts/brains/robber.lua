local behave, walk = require("lib/behave"), require("lib/walk")

local function carried(me) return me:items() end
local function apply(me, item) return act.apply(item, me.pos) end
local function is_useful(me, item)
  if item.slot then return not me.worn[item.slot] or item.price > me.worn[item.slot].price end
  if item.name == "potion of healing" then return me.hp < me.max_hp / 2 end
  return item:is("flask") and item.range == 0 and not me:nearest("enemy")
end
local function descend(me, stairs)
  return stairs == me.pos and act.delve() or me:step_toward(stairs, walk.THROUGH_DOORS)
end

local plan = ai.brp {
  { "use", targets = carried, when = is_useful, run = apply },
  behave.attack { action = function(_, victim) return act.strike(victim) end },
  behave.chase { route = walk.THROUGH_DOORS },
  behave.forage { food = "treasure", action = function(me) return me:wander() end },
  { "explore", run = function(me) return me:explore(walk.THROUGH_DOORS) end },
  { "descend", targets = function(me) return me:recall("stairs") end, run = descend },
}

return function(me)
  if me:cells("stairs")[1] then me:remember("stairs", me:cells("stairs")[1]) end
  return plan(me)
end
