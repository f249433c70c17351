-- The gargoyle is stone while the player faces it, and very quick while the player does not.

local behave = require("lib/behave")
local combat = require("lib/combat")
local shape = require("lib/shape")

---@param me Me
---@return boolean
local function is_watched(me)
  local player = me:nearest("player")
  return player ~= nil and shape.agreement(player.facing, me.pos - player.pos) >= 0
end

return ai.cases {
  { "freeze", when = is_watched, run = act.wait },
  {
    "unwatched",
    when = function(me) return not is_watched(me) end,
    run = ai.brp {
      behave.attack { prey = "player", every = 2 },
      {
        "loom",
        when = function(me) return combat.neighbour(me, "player") ~= nil end,
        run = act.wait,
      },
      behave.guard { "creep", against = "player", radius = 7 },
      { "freeze", run = act.wait },
    },
  },
}
