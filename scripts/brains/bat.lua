-- The bat flies at whatever it last heard, bites once, and flits off. It never finds one who keeps still.

local combat = require("lib/combat")
local wits = require("lib/wits")

return ai.brp {
  {
    "raid",
    targets = function(me) return me:remembers("noises") and { combat.neighbour(me, "hero") } or {} end,
    run = ai.sequence {
      { "bite", run = function(_, prey) return act.melee(prey) end },
      {
        "flit",
        run = function(me, prey)
          me:forget("noises")
          return me:step_away(prey)
        end,
      },
    },
  },
  wits.investigate { costs = { trap = 1 } },
  wits.loiter(),
}
