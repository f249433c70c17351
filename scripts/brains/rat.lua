-- A rat counts its friends. The cases exclude one another, and the engine checks that they do.

local behave = require("lib/behave")
local wits = require("lib/wits")

---@param me Me
local function is_bold(me) return me:count("rat", 4) >= 2 end

return ai.cases {
  { "swarm", when = function(me) return wits.sees_hero(me) and is_bold(me) end, run = wits.brawl() },
  {
    "skulk",
    when = function(me) return wits.sees_hero(me) and not is_bold(me) end,
    run = ai.brp {
      behave.keep_distance { "shy", from = "hero", least = 4 },
      behave.attack { prey = "hero" },
      { "watch", run = act.wait },
    },
  },
  {
    "huddle",
    when = function(me) return not wits.sees_hero(me) end,
    run = ai.brp { behave.follow { leader = "rat", memory = 0 }, wits.loiter() },
  },
}
