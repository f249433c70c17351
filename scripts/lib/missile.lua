-- What arrows, thrown things, breath and splashes can reach. Actions and brains both ask here, so they agree.
--
-- A solid tile stops them, unless it has the tag `low`, as water has. So does a diagonal between two such tiles.

local shape = require("lib/shape")
local walk = require("lib/walk")

local missile = {}

---Whether a tile is in the way of what flies or drifts.
---@param map World|Me Anything that has `tile_is`.
---@param cell Pos
---@return boolean
function missile.stops(map, cell) return map:tile_is(cell, "solid") and not map:tile_is(cell, "low") end

---@param map World|Me
---@param from Pos
---@param to Pos A neighbour.
---@return boolean
local function passes(map, from, to)
  local is_diagonal = from.x ~= to.x and from.y ~= to.y
  local is_sealed = is_diagonal
    and missile.stops(map, pos(from.x, to.y))
    and missile.stops(map, pos(to.x, from.y))
  return not (is_sealed or missile.stops(map, to))
end

---The cells that a missile flies through, after `from` and up to `to` or to whatever stops it.
---@param map World|Me
---@param from Pos
---@param to Pos
---@return Pos[]
function missile.flight(map, from, to)
  local cells, steps, span, last = {}, walk.gap(from, to), to - from, from
  for step = 1, steps do
    local x, y = span.x * step / steps, span.y * step / steps
    local cell = from + pos(math.floor(x + 0.5), math.floor(y + 0.5))
    -- A line that runs just between two cells may take either, as sight does.
    if not passes(map, last, cell) then cell = from + pos(math.ceil(x - 0.5), math.ceil(y - 0.5)) end
    if not passes(map, last, cell) then break end
    cells[step], last = cell, cell
  end
  return cells
end

---Whether no tile stops a missile on its way.
---@param map World|Me
---@param from Pos
---@param to Pos
---@return boolean
function missile.reaches(map, from, to) return #missile.flight(map, from, to) == walk.gap(from, to) end

---Where a missile comes down if it strikes nobody: at `to`, or in front of whatever stops it.
---@param map World|Me
---@param from Pos
---@param to Pos
---@return Pos
function missile.landing(map, from, to)
  local cells = missile.flight(map, from, to)
  return cells[#cells] or from
end

---The cells within a radius that a splash reaches.
---@param map World|Me
---@param centre Pos
---@param radius integer
---@return Pos[]
function missile.splash(map, centre, radius)
  local cells = {}
  for _, cell in ipairs(shape.disc(centre, radius)) do
    if missile.reaches(map, centre, cell) then cells[#cells + 1] = cell end
  end
  return cells
end

return missile
