local light = require("lib/light")

---@type View
return function(world, ui)
  local fire = { tag = "brazier", color = "orange", radius = 6, brightness = 1.2 + world.turn % 3 / 10 }
  light.draw(world, ui, { fire, { at = world.player, color = "#ffe8b0", radius = 6 } }, { memory = "white" })
end
