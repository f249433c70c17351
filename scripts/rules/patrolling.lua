-- Gives a guard its round, in the bucket "round": where it starts, two places at random, and any gate.

local shape = require("lib/shape")

---@type Rules
return {
  on_spawn = function(world, self)
    self:remember("round", self.pos)
    for _ = 1, 2 do
      self:remember("round", world:random_free_cell() or self.pos)
    end
    if not self:is("warden") then return end
    for _, cell in ipairs(shape.disc(self.pos, math.max(world.width, world.height))) do
      if world:tile_is(cell, "gate") then self:remember("round", cell) end
    end
  end,
}
