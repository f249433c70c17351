-- Life as a state machine: the node remembers its state, and only that state's ways out are tested.

local neighbours = require("lib/neighbours")

---@param me Me
local function can_survive(me)
  local count = neighbours(me)
  return count == 2 or count == 3
end

return ai.fsm {
  {
    "dead",
    run = function() return act.die() end,
    to = {
      { "alive", when = function(me) return neighbours(me) == 3 end },
      -- A machine starts in its first state, even in a cell that was sown alive.
      { "alive", when = function(me) return me.alive and can_survive(me) end },
    },
  },
  {
    "alive",
    run = function() return act.live() end,
    to = { { "dead", when = function(me) return not can_survive(me) end } },
  },
}
