-- The four ways that a tank can face. The map's y runs down.

local compass = {}

---@param way Pos
---@return Pos
function compass.left(way) return pos(way.y, 0 - way.x) end

---@param way Pos
---@return Pos
function compass.right(way) return pos(0 - way.y, way.x) end

---How many steps apart two cells are on open ground.
---@param a Pos
---@param b Pos
---@return integer
function compass.steps(a, b) return math.abs(a.x - b.x) + math.abs(a.y - b.y) end

---The way from one cell to another in its row or column, or nil if they share neither.
---@param from Pos
---@param to Pos
---@return Pos?
function compass.way(from, to)
  if (from.x == to.x) == (from.y == to.y) then return nil end
  return (to - from) / compass.steps(from, to)
end

return compass
