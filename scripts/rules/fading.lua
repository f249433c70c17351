local overlay = require("lib/overlay")

---@type Rules
return {
  on_fade = function(world, cell, tile)
    if world:tile_is(cell, tile) then overlay.lift(world, cell) end
  end,
}
