-- Becomes a patch of terrain, so that a level's `spawns` can scatter tiles.

local shape = require("lib/shape")

---A trap that could not be walked round would be a toll, not a choice.
---@param world World
---@param at Pos
---@return boolean
local function has_room_for_trap(world, at)
  for _, cell in ipairs(shape.disc(at, 1)) do
    if not world:tile_is(cell, "floor") or world:at(cell, "loot")[1] then return false end
  end
  return true
end

---@type Rules
return {
  on_spawn = function(world, self)
    local centre = self.pos
    for _, cell in ipairs(self.spread == 0 and shape.disc(self.pos, 3) or {}) do
      if not has_room_for_trap(world, centre) and not world:at(cell)[1] then centre = cell end
    end
    for _, cell in ipairs(shape.disc(centre, self.spread)) do
      local is_chosen = self.spread > 0 and math.random() < 0.65
        or self.spread == 0 and has_room_for_trap(world, cell)
      if is_chosen and world:tile(cell) == "base:floor" then world:set_tile(cell, self.becomes) end
    end
    world:remove(self)
  end,
}
