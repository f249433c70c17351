---@type ActionScript
return {
  run = function(world, animal)
    if not world:tile_is(animal.pos, "pool") then return false, "there is no water here" end
    animal.thirst = math.max(animal.thirst - 0.15, 0)
  end,
}
