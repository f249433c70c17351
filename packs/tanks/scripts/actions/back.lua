---@type ActionScript
return {
  run = function(world, tank) return world:perform(tank, act.move(-tank.facing)) end,
}
