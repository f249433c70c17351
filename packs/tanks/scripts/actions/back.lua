---@type ActionScript
return {
  run = function(world, tank)
    local has_moved, why = world:perform(tank, act.move(-tank.facing))
    if not has_moved then return false, why end
  end,
}
