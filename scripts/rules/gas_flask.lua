local hazard = require("lib/hazard")

---@type Rules
return {
  on_land = function(world, self)
    hazard.release_poison(world, self.pos)
    world:remove(self)
  end,
}
