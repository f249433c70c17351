local REGROWTH = 300

---@type ActionScript
return {
  run = function(world, animal)
    if not world:tile_is(animal.pos, "berries") then return false, "there is no food here" end
    animal.hunger = math.max(animal.hunger - 0.25, 0)
    world:set_tile(animal.pos, "twigs")
    world:after(REGROWTH, animal.pos, "ripen")
  end,
}
