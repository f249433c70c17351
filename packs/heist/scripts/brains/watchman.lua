-- A watchman sees only ahead of him. He follows the leads that glimpses and noises leave in his memory.

local behave = require("lib/behave")
local walk = require("lib/walk")
local watch = require("lib/watch")

local ROUTE = { costs = { closed_door = 2 }, unseen = 2 }

---@param me Me
---@return Pos[]
local function leads(me) return me:recall("lead") end

---@param me Me
---@return Pos[]
local function round(me)
  local cells = {}
  for index, point in ipairs(me.round) do
    cells[index] = pos(point[1], point[2])
  end
  return cells
end

---@param me Me
---@return Action
local function turn_right(me) return act.face(pos(-me.facing.y, me.facing.x)) end

---Walks up to a lead and looks at it, and on finding nothing there is puzzled for a while.
---@param me Me
---@param lead Pos
---@return Action?
local function investigate(me, lead)
  local step = not me:adjacent(lead) and walk.toward(me, lead, ROUTE)
  if step then return step end
  if me:adjacent(lead) and not me:can_see(lead) then return act.face(lead - me.pos) end
  me:forget("lead")
  me:remember("puzzled", true, 6)
  return nil
end

return ai.brp {
  {
    "arrest",
    targets = function(me) return me:see("burglar", 1) end,
    when = function(me, burglar) return me:adjacent(burglar) and watch.alarm(me) == burglar.pos end,
    run = function(_, burglar) return act.arrest(burglar) end,
  },
  {
    "whistle",
    targets = leads,
    when = watch.is_sure,
    run = function(_, lead) return act.whistle(lead) end,
  },
  { "investigate", targets = leads, run = investigate },
  { "look about", when = function(me) return me:remembers("puzzled") end, run = turn_right },
  { "dawdle", when = function() return math.random() < 0.15 end, run = act.wait },
  behave.patrol { points = round, route = ROUTE },
  { "stand sentry", every = 6, run = turn_right },
}
