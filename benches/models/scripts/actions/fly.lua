-- A boid bounces off the edges of the level.

---@type ActionScript
return {
  run = function(world, boid, dx, dy, flockmates)
    local x, y = boid.x, boid.y
    if x + dx < 0 or x + dx >= world.width then dx = -dx end
    if y + dy < 0 or y + dy >= world.height then dy = -dy end
    x, y = x + dx, y + dy
    boid.x, boid.y, boid.dx, boid.dy, boid.flockmates = x, y, dx, dy, flockmates
    world:place(boid, pos(math.floor(x), math.floor(y)))
  end,
}
