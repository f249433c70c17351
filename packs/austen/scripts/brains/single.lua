-- Courtship comes first. When it has nothing to do, or has reached its goal, the lower drives get their turn.

local behave = require("lib/behave")
local walk = require("lib/walk")

---Somewhere to be seen, which it keeps to for thirty turns.
---@param me Me
---@return Pos?
local function outing(me)
  local planned = me:recall("outing")[1]
  if planned then return planned end
  local places = me:cells("promenade")
  if not places[1] then return nil end
  local place = places[math.random(#places)]
  me:remember("outing", place, 30)
  return place
end

return ai.drives {
  { "courtship", run = require("lib/courtship") },
  {
    "join spouse",
    when = function(me) return me.spouse and me:is("gentleman") end,
    run = function(me) return me:adjacent(me.spouse) and act.wait() or walk.toward(me, me.spouse) end,
  },
  {
    "take a turn",
    targets = function(me) return { outing(me) } end,
    when = function(me, place) return me:distance(place) > 2 end,
    run = walk.toward,
  },
  behave.wander { "linger", every = 3 },
}
