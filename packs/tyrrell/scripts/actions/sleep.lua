local clock = require("lib/clock")

---@type ActionScript
return {
  run = function(world, animal)
    if not world:tile_is(animal.pos, "den") then return false, "it can sleep only at home" end
    if clock.is_night(world.turn) then animal.health = math.min(animal.health + 0.005, 1) end
  end,
}
