-- Walking in a group. It is like `me:step_toward`, but allies queue or swap places in narrow corridors.

-- Long enough for a slow ally to get a decision in.
local REQUEST_TURNS = 4

local walk = {}

---The eight steps, the straight ones first.
---@type Pos[]
walk.DIRECTIONS =
  { pos(1, 0), pos(0, 1), pos(-1, 0), pos(0, -1), pos(1, 1), pos(-1, 1), pos(-1, -1), pos(1, -1) }

---Plans through closed doors, which open when they are bumped.
---@type Route
walk.THROUGH_DOORS = { costs = { closed_door = 2 } }

---How many steps apart two cells are on open ground.
---@param a Pos
---@param b Pos
---@return number
function walk.gap(a, b) return math.max(math.abs(a.x - b.x), math.abs(a.y - b.y)) end

---Where a target is, if it is sensed.
---@param target any A handle or a position.
---@return Pos
function walk.cell(target) return type(target) == "userdata" and target.pos or target end

---The memory in which it leaves messages for its allies. A relation can give allies to one who has no team.
---@param me Me
---@return Memory
local function board(me) return me.team and me.shared or me end

---The cell that an ally has told the team it is waiting for.
---@param me Me
---@param who Thing
---@return Pos?
local function wanted_by(me, who)
  for _, request in ipairs(board(me):recall("held up")) do
    if request.who == who and request.at == who.pos then return request.wants end
  end
  return nil
end

---@param me Me
---@param ally Thing
---@param target Target
---@return boolean
local function may_pass(me, ally, target)
  local wanted = wanted_by(me, ally)
  -- Only one of the two swaps, or they would end where they began. One who waits for another is a queue.
  if wanted then return wanted == me.pos and me.id > ally.id end
  local goal = walk.cell(target)
  local has_arrived = walk.gap(ally.pos, goal) <= (goal == target and 0 or 1)
  return not has_arrived and wanted_by(me, me) == ally.pos
end

---A step toward a target. It changes places with an ally that is coming the other way or standing idle,
---and queues behind an ally that is going the same way.
---@param me Me
---@param target Target
---@param route? Route
---@return Action?
function walk.toward(me, target, route)
  local step = me:step_toward(target, route)
  if step and not me.refusal then return step end
  for _, ally in ipairs(me:see("ally", 1)) do
    if ally ~= target and ally.pos == (me:path(target, route) or {})[1] then
      if may_pass(me, ally, target) then return act.swap(ally) end
      board(me):remember("held up", { who = me, at = me.pos, wants = ally.pos }, REQUEST_TURNS)
      me:note("held up by " .. ally)
      return act.wait()
    end
  end
  return step
end

---Returns true if it is beside the target, or else a step toward it. The target may be a solid cell, such as a well or a door.
---@param me Me
---@param target Target?
---@param route? Route
---@return Action|true|nil
function walk.up_to(me, target, route)
  if me:adjacent(target) then return true end
  if not target or not me:tile_is(target, "solid") then return target and walk.toward(me, target, route) end
  local best, shortest = nil, math.huge
  for nth, step in ipairs(walk.DIRECTIONS) do
    -- A corner is the last resort, since it does not always count as beside.
    if nth == 5 and best then break end
    local side = walk.cell(target) + step
    local path = not me:tile_is(side, "solid") and me:path(side, route)
    if path and #path < shortest then
      best, shortest = side, #path
    end
  end
  return best and walk.toward(me, best, route)
end

---A step along the path to a target, into whoever stands in the way.
---@param me Me
---@param target Target?
---@param route? Route
---@return Action?
function walk.barge(me, target, route)
  local cell = (me:path(target, route) or {})[1]
  return cell and act.move(cell - me.pos)
end

return walk
