local behave = require("lib/behave")

return ai.brp {
  behave.attack { action = function(_, victim) return act.strike(victim) end },
  behave.chase { route = require("lib/walk").THROUGH_DOORS },
  behave.follow { leader = "hero", when = function(me) return me.team == "living" end },
  behave.wander(),
}
