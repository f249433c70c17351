-- The ogre cannot change its mind: once the club is up, it comes down.

local behave = require("lib/behave")
local combat = require("lib/combat")
local wits = require("lib/wits")

return ai.brp {
  {
    "smash",
    when = function(me) return me.aim ~= nil or combat.neighbour(me, "hero") ~= nil end,
    run = ai.sequence {
      { "wind up", run = function(me) return act.wind_up(assert(combat.neighbour(me, "hero")).pos) end },
      { "unleash", run = function() return act.unleash() end },
    },
  },
  behave.chase { prey = "hero", route = wits.HEEDLESS },
  wits.investigate(wits.HEEDLESS),
  wits.loiter(),
}
