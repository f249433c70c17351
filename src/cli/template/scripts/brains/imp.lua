-- On each decision the imp does whatever scores best. Change a number and save: the running game follows at once.

---@param me Me
---@return Thing[]
local function players(me) return me:see("player") end

return ai.utility {
  {
    "wander",
    score = function() return 0.1 end,
    run = function(me) return me:wander() end,
  },
  {
    "approach",
    targets = players,
    score = function(me, player) return me:distance(player) > 3 and me.curiosity end,
    run = function(me, player) return me:step_toward(player) end,
  },
  {
    "shy away",
    targets = players,
    score = function(me, player) return me:distance(player) < 2 and 1 end,
    run = function(me, player) return me:step_away(player) end,
  },
}
