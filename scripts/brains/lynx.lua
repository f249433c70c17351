-- The lynx is a POSH drive collection: revenge, then hunger, then rest.

local behave = require("lib/behave")
local wits = require("lib/wits")

local HUNGRY = 50

return ai.drives {
  {
    "avenge",
    targets = function(me) return me:recall("grudges") end,
    run = ai.brp {
      {
        "bite",
        when = function(me, foe) return me:adjacent(foe) end,
        run = function(_, foe) return act.melee(foe) end,
      },
      { "chase", run = function(me, foe) return me:step_toward(foe) end },
    },
  },
  {
    "hunger",
    when = function(me) return me.hunger >= HUNGRY end,
    run = ai.brp {
      behave.forage {
        "eat",
        food = "meat",
        beside = true,
        action = function(_, meat) return act.feed(meat) end,
      },
      behave.attack { "bring down", prey = "deer" },
      behave.chase { "stalk", prey = "deer" },
      { "roam", run = function(me) return math.random() < 0.8 and me:explore() end },
      wits.loiter(),
    },
  },
  { "rest", run = act.wait },
}
