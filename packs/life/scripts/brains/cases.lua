-- Life as exclusive cases: the surroundings alone say what to do, so the node has nothing to remember.
-- Make two of these overlap and the engine will tell you which.

local neighbours = require("lib/neighbours")

local function live() return act.live() end
local function die() return act.die() end

return ai.cases {
  { "born", when = function(me) return not me.alive and neighbours(me) == 3 end, run = live },
  { "barren", when = function(me) return not me.alive and neighbours(me) ~= 3 end, run = die },
  { "lonely", when = function(me) return me.alive and neighbours(me) < 2 end, run = die },
  { "crowded", when = function(me) return me.alive and neighbours(me) > 3 end, run = die },
  {
    "content",
    when = function(me) return me.alive and (neighbours(me) == 2 or neighbours(me) == 3) end,
    run = live,
  },
}
