-- The wyrm smells its egg once that has been moved, except in smoke. Left in peace, it goes back to sleep.

local noise = require("lib/noise")
local tell = require("lib/tell")

local CHOKING_TURNS = 4

---@type Rules
return {
  on_turn = function(world, self)
    local egg = world.vars.is_egg_taken and world:all("egg")[1]
    if world:tile_is(self.pos, "smoke") then
      if not self:remembers("choking") then tell.deed(world, self, "choke", ", and loses the scent.") end
      self:remember("choking", true, CHOKING_TURNS)
    end
    self.scent = egg and not self:remembers("choking") and egg.pos or nil
    if self:remembers("weary") and not world.vars.is_egg_taken then
      self:forget("weary")
      noise.lull(self)
    end
  end,
}
