-- Lines, discs and cones of cells.

local walk = require("lib/walk")

local shape = {}

---The cells of a straight line, after `from` and up to `to`.
---@param from Pos
---@param to Pos
---@return Pos[]
function shape.line(from, to)
  local cells, steps, span = {}, walk.gap(from, to), to - from
  for step = 1, steps do
    cells[step] = from + pos(math.floor(span.x * step / steps + 0.5), math.floor(span.y * step / steps + 0.5))
  end
  return cells
end

---@param centre Pos
---@param radius integer
---@return Pos[]
function shape.disc(centre, radius)
  local cells = {}
  for y = -radius, radius do
    for x = -radius, radius do
      if x * x + y * y <= radius * radius + radius then cells[#cells + 1] = centre + pos(x, y) end
    end
  end
  return cells
end

---The cosine of the angle between two directions: 1 if they agree, and -1 if they are opposite.
---@param a Pos
---@param b Pos
---@return number
function shape.agreement(a, b)
  local lengths = math.sqrt((a.x ^ 2 + a.y ^ 2) * (b.x ^ 2 + b.y ^ 2))
  return lengths > 0 and (a.x * b.x + a.y * b.y) / lengths or 0
end

---The cells within `length` of `from` that lie roughly toward another.
---@param from Pos
---@param toward Pos
---@param length integer
---@param agreement number The least: nearer to 1 is narrower.
---@return Pos[]
function shape.cone(from, toward, length, agreement)
  local cells = {}
  for _, cell in ipairs(shape.disc(from, length)) do
    if shape.agreement(cell - from, toward - from) >= agreement then cells[#cells + 1] = cell end
  end
  return cells
end

return shape
