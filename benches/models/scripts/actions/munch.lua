---@type ActionScript
return {
  run = function(world, villager, apple)
    world:remove(apple)
    villager.last_meal = world.turn
    world.vars.eaten = world.vars.eaten + 1
  end,
}
