-- A POSH plan: drives at the root, and a competence for each role. The roles are a joint plan in team memory:
-- all attack the enemy's headquarters, until an intruder nears their own and one is sent to defend it.

local compass = require("lib/compass")
local gun = require("lib/gun")
local tactics = require("lib/tactics")

-- An enemy this many steps from the headquarters is an intruder.
local PERIMETER = 13
-- A tank that has gone farther than this would be back too late.
local RECALL = 15

---Tells the team where it is and what it sees. The reports lapse, so the dead drop out of the plan.
---@param me Me
local function report(me)
  local entry = { id = me.id, steps = compass.steps(me.pos, me.home) }
  me.shared:remember("roll", entry, 2)
  for _, enemy in ipairs(gun.enemy_tanks(me)) do
    if compass.steps(enemy.pos, me.home) <= PERIMETER then me.shared:remember("intruders", enemy.pos, 2) end
  end
end

---Every tank reads the same roll, so they agree: the one nearest home defends, but a lone one attacks.
---@param me Me
local function assign_roles(me)
  local roll = me.shared:recall("roll")
  if #roll < 2 or not me.shared:remembers("intruders") then return end
  table.sort(roll, function(a, b) return a.steps < b.steps or a.steps == b.steps and a.id < b.id end)
  if roll[1].steps <= RECALL then me.shared:remember("defender", roll[1].id, 2) end
end

local survive = ai.brp {
  { "parry", run = tactics.parry },
  { "dodge", run = tactics.dodge },
}

local fight = ai.brp {
  { "back off", targets = gun.enemy_tanks, run = tactics.back_off },
  { "shoot", targets = gun.targets, run = tactics.engage },
  { "ambush", targets = gun.enemy_tanks, run = tactics.ambush },
}

local defend = ai.brp {
  { "fight", run = fight },
  {
    "intercept",
    targets = function(me) return me.shared:recall("intruders") end,
    run = tactics.advance,
  },
  { "stand guard", run = act.wait },
}

-- An attacker stops to fight only when its way is barred.
local attack = ai.brp {
  {
    "finish",
    targets = gun.targets,
    when = function(_, target) return target:is("headquarters") end,
    run = tactics.engage,
  },
  { "storm", run = function(me) return tactics.advance(me, me.goal) end },
  { "fight", run = fight },
}

return ai.drives {
  {
    -- It only talks, so the next drive acts in the same turn.
    "confer",
    run = function(me) -- coverage: ignore, as it only takes notes
      report(me)
      assign_roles(me)
    end,
  },
  { "survive", run = survive },
  { "defend", when = function(me) return me.shared:remembers("defender", me.id) end, run = defend },
  { "attack", run = attack },
}
