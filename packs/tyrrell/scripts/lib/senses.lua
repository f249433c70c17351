-- What the animal knows. Every brain has these and no more.

local clock = require("lib/clock")

local senses = {}

---The nearest place of a sort that it remembers.
---@param me Me
---@param sort "pool"|"berries"|"shelter"|"den"
---@return Pos?
function senses.known(me, sort)
  local nearest
  for _, at in ipairs(me:recall(sort)) do
    if me:distance(at) < me:distance(nearest) then nearest = at end
  end
  return nearest
end

---How far off the nearest fox in sight is.
---@param me Me
---@return number
function senses.fox_distance(me) return me:distance(me:nearest("fox")) end

---How many turns it can spare before it must start for home.
---@param me Me
---@return number
function senses.time_to_spare(me) return clock.light_left(me.turn) - me:distance(senses.known(me, "den")) end

---@param me Me
function senses.threatened(me) return senses.fox_distance(me) <= 4 end

---@param me Me
function senses.late(me) return senses.time_to_spare(me) <= 5 end

return senses
