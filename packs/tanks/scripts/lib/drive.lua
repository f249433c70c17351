-- For bots: getting somewhere with only the five actions of a tank.

local compass = require("lib/compass")
local gun = require("lib/gun")

-- Shooting through a brick takes about as long as driving this many cells.
local COSTS = { brick = 4 }

local drive = {}

---A rotation toward a way, or nil if it faces that way already.
---@param me Me
---@param way Pos
---@return Action?
function drive.face(me, way)
  if way == me.facing then return nil end
  return way == compass.left(me.facing) and act.rotate_left() or act.rotate_right()
end

---Whether it could drive into a neighbouring cell.
---@param me Me
---@param cell Pos
---@return boolean
function drive.is_free(me, cell)
  if me:tile_is(cell, "solid") or cell == me.home or cell == me.goal then return false end
  for _, tank in ipairs(me:see("tank", 1)) do
    if tank.pos == cell then return false end
  end
  return true
end

---The next cell on the way to another, going round the tanks nearby and its own headquarters.
---@param me Me
---@param cell Pos
---@return Pos?
function drive.next_cell(me, cell)
  local avoid = { me.home or nil }
  for _, tank in ipairs(me:see("tank", 2)) do
    if tank.pos ~= cell then avoid[#avoid + 1] = tank.pos end
  end
  return (me:path(cell, { costs = COSTS, avoid = avoid }) or {})[1]
end

---What it takes to enter a neighbouring cell: a rotation, a shot at the brick there, or driving on.
---@param me Me
---@param cell Pos?
---@return Action?
function drive.enter(me, cell)
  if not cell then return nil end
  if cell - me.pos ~= me.facing then return drive.face(me, cell - me.pos) end
  if me:tile_is(cell, "brick") then return gun.fire(me) or act.wait() end
  -- Two tanks that want one cell would otherwise give way to each other in step for ever.
  return math.random() < 0.05 and act.wait() or act.forward()
end

---An action that brings it nearer to a cell, or nil if it is there or there is no way.
---@param me Me
---@param cell Pos
---@return Action?
function drive.toward(me, cell) return drive.enter(me, drive.next_cell(me, cell)) end

return drive
