local fire = require("lib/fire")
local missile = require("lib/missile")
local shape = require("lib/shape")

---@type Rules
return {
  on_land = function(world, self)
    local centre, splash = self.pos, self.splash
    world:remove(self)
    for _, cell in ipairs(shape.disc(centre, splash)) do
      if missile.reaches(world, centre, cell) then fire.ignite(world, cell) end
    end
  end,
}
