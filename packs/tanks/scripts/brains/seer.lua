-- Lookahead. It races down a distance map to a cell from which it can shell the enemy's headquarters. Near an enemy it
-- first imagines the next few turns after each action that it could take, and takes the one that ends best.

local compass = require("lib/compass")
local drive = require("lib/drive")
local gun = require("lib/gun")
local squad = require("brains/squad")
local tactics = require("lib/tactics")

local WAYS = { pos(0, -1), pos(1, 0), pos(0, 1), pos(-1, 0) }
local CHOICES = { "fire", "forward", "back", "rotate_left", "rotate_right", "wait" }
-- How near an enemy must be to be worth the steps, and how many turns to look ahead.
local NEAR, TURNS = 5, 5
-- All costs and scores are in turns of the race.
local BRICK, HIT_POINT, DEATH, VICTORY = 5, 3, 200, 500
-- Another action must be this much better than racing on, since an imagined game has chance in it.
local MARGIN = 1

---@class Course
---@field posts table<Pos, number> The cells in line with the goal, each with the time that it takes to win from there.
---@field map Field The time that it takes to win from any cell.

---Whether a shell can pass a cell, at least once any brick there is broken.
---@param me Me
---@param cell Pos
---@return boolean
local function lets_shells_by(me, cell)
  return not me:tile_is(cell, "solid") or me:tile_is(cell, "water") or me:tile_is(cell, "brick")
end

---@param me Me
---@return Course
local function plot(me)
  local posts = {}
  for _, way in ipairs(WAYS) do
    local cell, turns = me.goal + way, 0
    while cell ~= me.home and lets_shells_by(me, cell) do
      if not me:tile_is(cell, "solid") then posts[cell] = turns end
      turns = turns + 1 / gun.SHELL_SPEED + (me:tile_is(cell, "brick") and BRICK or 0)
      cell = cell + way
    end
  end
  return {
    posts = posts,
    map = me:distances(posts, { costs = { brick = BRICK }, avoid = { me.home, me.goal } }),
  }
end

---Fires if it is at a good post. Otherwise it drives on, straight ahead where it can, since a rotation takes a turn.
---@param me Me
---@param course Course
---@return Action
local function race(me, course)
  local way_to_goal = compass.way(me.pos, me.goal)
  if way_to_goal and (course.posts[me.pos] or math.huge) <= course.map[me.pos] + 1 then
    return drive.face(me, way_to_goal) or gun.fire(me) or act.wait()
  end
  local best, least = nil, math.huge
  for _, way in ipairs(WAYS) do
    local cell = me.pos + way
    local cost = course.map[cell] + (way == me.facing and 0 or way == -me.facing and 2.5 or 1.5)
    local is_open = drive.is_free(me, cell) or me:tile_is(cell, "brick")
    if is_open and cost < least then
      best, least = cell, cost
    end
  end
  return drive.enter(me, best) or act.wait()
end

---What it does when it does not look ahead.
---@param me Me
---@param course Course
---@return Action
local function reflex(me, course) return tactics.parry(me) or tactics.dodge(me) or race(me, course) end

---How well things stand some turns after an action, if it then follows its reflexes and nearby tanks play as the squad.
---@param me Me
---@param first Action
---@param course Course
---@return number
local function foresee(me, first, course)
  local team, near, turns_left = me.team, me:see("tank", NEAR), TURNS
  local function others(tank) return table.find(near, tank) and squad(tank) or nil end
  local function judge(later, outcome)
    turns_left = turns_left - 1
    if outcome and outcome ~= "draw" then return (outcome == team and 1 or -1) * (VICTORY + turns_left) end
    if not later.exists then return -DEATH end
    if turns_left > 0 and not outcome then return later:imagine(reflex(later, course), judge, others) end
    local score = HIT_POINT * later.hp - course.map[later.pos]
    for _, tank in ipairs(near) do
      score = score + (tank.team == team and 1 or -1) * HIT_POINT * (tank.hp or 0)
    end
    return score
  end
  return me:imagine(first, judge, others)
end

---@type Brain
return function(me)
  if not me.goal then return squad(me) end
  local course = plot(me)
  local best = reflex(me, course)
  if me:count("enemy", NEAR) == 0 then return best end
  local best_score = me:consider("as planned", foresee(me, best, course)) + MARGIN
  for _, name in ipairs(CHOICES) do
    local action = act[name]()
    local score = (name ~= "fire" or gun.fire(me)) and me:consider(name, foresee(me, action, course))
    if score and score > best_score then
      best, best_score = action, score
    end
  end
  return best
end
