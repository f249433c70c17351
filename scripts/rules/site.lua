-- Becomes a patch of terrain, so that a level's `spawns` can scatter tiles.

local shape = require("lib/shape")

local REACH = 4

---@param corner Pos
---@param side integer
---@return Pos[]
local function square(corner, side)
  local cells = {}
  for index = 0, side * side - 1 do
    cells[index + 1] = corner + pos(index % side, math.floor(index / side))
  end
  return cells
end

---With floor all round it, a trap can be walked past, and a pool or a brazier never cuts a level in two.
---@param world World
---@param site Thing
---@param corner Pos
---@return boolean
local function has_room(world, site, corner)
  for _, cell in ipairs(square(corner - pos(1, 1), site.side + 2)) do
    if not world:tile_is(cell, "floor") or world:at(cell, "loot")[1] then return false end
  end
  for _, cell in ipairs(square(corner, site.side)) do
    for _, thing in ipairs(world:at(cell)) do
      if not thing:is("site") then return false end
    end
  end
  return true
end

---@param world World
---@param site Thing
---@return Pos[]
local function nearest_room(world, site)
  for radius = 0, REACH do
    for _, corner in ipairs(shape.disc(site.pos, radius)) do
      if has_room(world, site, corner) then return square(corner, site.side) end
    end
  end
  return {}
end

---@param world World
---@param site Thing
---@return Pos[]
local function patch(world, site)
  local cells = {}
  for _, cell in ipairs(shape.disc(site.pos, site.spread)) do
    if math.random() < site.density and world:tile(cell) == "base:floor" then cells[#cells + 1] = cell end
  end
  return cells
end

---@type Rules
return {
  on_spawn = function(world, self)
    for _, cell in ipairs(self.spread > 0 and patch(world, self) or nearest_room(world, self)) do
      world:set_tile(cell, self.becomes)
    end
    world:remove(self)
  end,
}
