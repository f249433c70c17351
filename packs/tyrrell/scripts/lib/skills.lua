-- What the animal can do. Each gives an action, or nil if it cannot. Brains differ only in how they choose.

local senses = require("lib/senses")
local walk = require("lib/walk")

local skills = {}

skills.roam = require("lib/trek")

---Hides if it can get to shelter first, and otherwise runs.
---@param me Me
function skills.escape(me)
  local fox, shelter = me:nearest("fox"), senses.known(me, "shelter")
  if not fox then return nil end
  if shelter == me.pos then return act.wait() end
  if shelter and walk.gap(me.pos, shelter) < walk.gap(fox.pos, shelter) then
    return me:step_toward(shelter)
  end
  return me:step_away(fox)
end

---@param me Me
function skills.leave_bog(me)
  return me:tile_is(me.pos, "bog") and me:step_toward(me:cells("heather")[1]) or nil
end

---@param me Me
function skills.drink(me) return me:tile_is(me.pos, "pool") and act.drink() or nil end

---@param me Me
function skills.eat(me) return me:tile_is(me.pos, "berries") and act.eat() or nil end

---@param me Me
function skills.sleep(me) return me:tile_is(me.pos, "den") and act.sleep() or nil end

function skills.groom() return act.groom() end

---@param me Me
function skills.seek_water(me) return me:step_toward(senses.known(me, "pool")) or skills.roam(me) end

---@param me Me
function skills.seek_food(me) return me:step_toward(senses.known(me, "berries")) or skills.roam(me) end

---@param me Me
function skills.go_home(me) return me:step_toward(senses.known(me, "den")) end

---@param me Me
function skills.approach(me) return me:step_toward(me:nearest("mate")) end

---@param me Me
function skills.court(me)
  local mate = me:nearest("mate")
  return me:adjacent(mate) and act.court(mate) or nil
end

---@param me Me
function skills.mate(me)
  local mate = me:recall("courted")[1]
  return me:adjacent(mate) and act.mate(mate) or nil
end

return skills
