-- Throw a coin, to draw the watch away.

local watch = require("lib/watch")

---@type ActionScript
return {
  ---@param cell Pos
  run = function(world, burglar, cell)
    local flight = not world:tile_is(cell, "solid") and world:path(burglar, cell)
    if burglar.coins == 0 then return false, "you have no coins left" end
    if not flight or #flight > 8 then return false, "you cannot throw that far" end
    burglar.coins = burglar.coins - 1
    world:say("The coin rings on the floor.")
    watch.hear(world, cell, 10)
  end,
}
