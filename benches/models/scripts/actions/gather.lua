---@type ActionScript
return {
  run = function(world, villager, apple) world:give(villager, apple) end,
}
