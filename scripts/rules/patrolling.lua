-- Gives a guard its round, in the bucket "round": where it starts, two places at random, and any gate.

local shape = require("lib/shape")

---The farther of two, so that a round is seldom a shuffle on the spot.
---@param world World
---@param guard Thing
---@return Pos
local function far_cell(world, guard)
  local one, other = world:random_free_cell() or guard.pos, world:random_free_cell() or guard.pos
  return guard:distance(one) > guard:distance(other) and one or other
end

---@type Rules
return {
  on_spawn = function(world, self)
    self:remember("round", self.pos)
    for _ = 1, 2 do
      self:remember("round", far_cell(world, self))
    end
    if not self:is("warden") then return end
    for _, cell in ipairs(shape.disc(self.pos, math.max(world.width, world.height))) do
      if world:tile_is(cell, "gate") then self:remember("round", cell) end
    end
  end,
}
