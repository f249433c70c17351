-- Lookahead: near an enemy, it plays a few short plans by the game's own rules, and starts the one that ends best.
-- Otherwise it does what a tank of the squad would.

local compass = require("lib/compass")
local drive = require("lib/drive")
local gun = require("lib/gun")
local squad = require("brains/squad")

-- An enemy tank or shell this many steps away is worth thinking about.
local NEAR = 8
local TURNS = 4
-- What the squad would do wins a tie, or the tank would never get anywhere.
local HABIT = 1

local PLANS = {
  { "fire" },
  { "forward" },
  { "back" },
  { "wait" },
  { "rotate_left", "fire" },
  { "rotate_right", "fire" },
  { "rotate_left", "forward" },
  { "rotate_right", "forward" },
  { "rotate_left", "back" },
  { "forward", "fire" },
}

---What any other tank is expected to do: shoot if it can, and else turn toward a target.
---@param tank Me
---@return Action?
local function trigger_happy(tank)
  for _, enemy in ipairs(tank:see("enemy", NEAR)) do
    local way = not enemy:is("shell") and gun.line(tank, tank.pos, enemy.pos)
    if way then return drive.face(tank, way) or gun.fire(tank) end
  end
  return nil
end

---@param me Me
---@param outcome string?
---@return number
local function judge(me, outcome)
  if outcome and outcome ~= "draw" then return outcome == me.team and 1000 or -1000 end
  if not me.exists then return -100 end
  local score = 0
  for _, tank in ipairs(me:see("tank")) do
    score = score + (tank:is("ally") and 1 or -1) * (10 * tank.hp + 10)
  end
  return score + 12 * me.hp
end

---@param me Me
---@param actions Action[]
---@return number
local function foresee(me, actions)
  for turn = #actions + 1, TURNS do
    actions[turn] = act.wait()
  end
  return me:imagine(actions, judge, trigger_happy)
end

---@param me Me
---@return boolean
local function is_near_enemy(me)
  for _, enemy in ipairs(me:see("enemy", NEAR)) do
    if compass.steps(me.pos, enemy.pos) <= NEAR then return true end
  end
  return false
end

---@param me Me
---@return Action?
return function(me)
  local best = squad(me) or act.wait()
  if not is_near_enemy(me) then return best end
  local best_score = me:consider("as the squad would", foresee(me, { best })) + HABIT
  for _, plan in ipairs(PLANS) do
    local actions = { act[plan[1]](), plan[2] and act[plan[2]]() }
    local score = me:consider(table.concat(plan, ", "), foresee(me, actions))
    if score > best_score then
      best, best_score = actions[1], score
    end
  end
  return best
end
