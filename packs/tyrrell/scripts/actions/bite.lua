---@type ActionScript
return {
  run = function(world, fox, prey)
    if not fox:adjacent(prey) or world:tile_is(prey.pos, "shelter") then return false, "out of reach" end
    fox:remember("done", true, 30)
    world:say("A fox bites the animal.")
    world:emit(prey, "harm", 0.3, "eaten")
  end,
}
