-- The thief follows a basic reactive plan: on each decision, the first option that can act does.

local behave = require("lib/behave")

---@param me Me
---@return boolean
local function has_loot(me) return #me:items() > 0 end

---@param me Me
---@return Thing[]
local function marks(me) return me:see("player") end

return ai.brp {
  behave.flee { from = "player", when = function(me) return has_loot(me) or me.hp <= 2 end },
  {
    "steal",
    targets = marks,
    when = function(me, mark) return me:adjacent(mark) and has_loot(mark) end,
    run = function(_, mark) return act.steal(mark) end,
  },
  {
    "sneak up",
    targets = marks,
    when = function(me, mark) return has_loot(mark) and not has_loot(me) end,
    run = function(me, mark) return me:step_toward(mark, { avoid = me:recall("hurt at") }) end,
  },
  behave.wander { "loiter" },
}
