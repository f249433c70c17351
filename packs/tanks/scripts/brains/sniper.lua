-- Utilities: every option is scored, and the best that can act does. It dodges, and shoots where a tank will be.

local gun = require("lib/gun")
local tactics = require("lib/tactics")

-- What each option scores, before its details. `wyrmind tune tanks --brain sniper --beat sniper` searches these.
local PARRY = ai.tunable("parry", 0.75, 0, 1)
local DODGE = ai.tunable("dodge", 0.7, 0, 1)
local BACK_OFF = ai.tunable("back_off", 0.7, 0, 1)
local SHOOT = ai.tunable("shoot", 0.6, 0, 1)
local AMBUSH = ai.tunable("ambush", 0.5, 0, 1)
local STALK = ai.tunable("stalk", 0.3, 0, 1)
local RAID = ai.tunable("raid", 0.1, 0, 1)

---From 1 for a shell that strikes this turn, down toward 0. False if none is coming.
---@param me Me
local function danger(me)
  local shell, turns = gun.incoming(me, me.pos)
  return shell ~= nil and 1 / math.max(turns, 1)
end

return ai.utility {
  { "parry", score = function(me) return danger(me) and PARRY + 0.25 * danger(me) end, run = tactics.parry },
  { "dodge", score = function(me) return danger(me) and DODGE + 0.25 * danger(me) end, run = tactics.dodge },
  { "back off", targets = gun.enemy_tanks, score = BACK_OFF, run = tactics.back_off },
  {
    "shoot",
    targets = gun.targets,
    score = function(me, target)
      if target:is("headquarters") then return 1.1 end
      local is_aimed = gun.points_at(me, me, target.pos)
      return SHOOT + (is_aimed and 0.1 or 0) - 0.01 * target.hp - 0.005 * me:distance(target)
    end,
    run = tactics.engage,
  },
  {
    "ambush",
    targets = gun.enemy_tanks,
    score = function(me, enemy) return AMBUSH - 0.005 * me:distance(enemy) end,
    run = tactics.ambush,
  },
  {
    "stalk",
    targets = gun.enemy_tanks,
    score = function(me, enemy) return STALK - 0.005 * me:distance(enemy) end,
    run = function(me, enemy) return tactics.advance(me, enemy.pos) end,
  },
  {
    "raid",
    score = function(me) return me.goal and RAID end,
    run = function(me) return tactics.advance(me, me.goal) end,
  },
}
