-- A tank's glyph shows which way it faces.

local GLYPHS = { [pos(0, -1)] = "▲", [pos(1, 0)] = "►", [pos(0, 1)] = "▼", [pos(-1, 0)] = "◄" }

local hull = {}

---Turns a tank, and its glyph with it.
---@param tank Thing
---@param way Pos
function hull.face(tank, way)
  tank.facing = way
  tank.glyph = GLYPHS[way]
end

return hull
