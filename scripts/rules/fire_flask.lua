local fire = require("lib/fire")
local missile = require("lib/missile")

---@type Rules
return {
  on_land = function(world, self)
    for _, cell in ipairs(missile.splash(world, self.pos, self.splash)) do
      fire.ignite(world, cell)
    end
    world:remove(self)
  end,
}
