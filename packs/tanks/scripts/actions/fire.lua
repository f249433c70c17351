---@type ActionScript
return {
  run = function(world, tank)
    if tank.reload > 0 then return false, "still reloading" end
    -- The time varies, or two tanks face to face would cancel each other's shells for ever.
    tank.reload = math.random(3, 6)
    world:spawn("shell", tank.pos, { facing = tank.facing, team = tank.team, color = tank.color })
  end,
}
