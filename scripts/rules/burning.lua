-- Flames set fire to whoever enters them, and to their neighbours that can burn.

local fire = require("lib/fire")

---@type Rules
return {
  on_enter = function(world, _, mover) fire.scorch(world, mover) end,

  on_spread = function(world, cell)
    for _, fuel in ipairs(fire.fuel_beside(world, cell)) do
      fire.ignite(world, fuel)
    end
  end,
}
