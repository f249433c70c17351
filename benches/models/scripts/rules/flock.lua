-- Sends the boids off in all directions, and measures how far they have flocked.

---@type Rules
return {
  on_start = function(world)
    for _, boid in ipairs(world:all("boid")) do
      local at, angle = boid.pos, math.random() * 2 * math.pi
      boid.x, boid.y = at.x + math.random(), at.y + math.random()
      boid.dx, boid.dy = math.cos(angle), math.sin(angle)
    end
  end,

  on_turn_end = function(world)
    local boids, dx, dy, flockmates = world:all("boid"), 0, 0, 0
    for _, boid in ipairs(boids) do
      dx, dy, flockmates = dx + boid.dx, dy + boid.dy, flockmates + boid.flockmates
    end
    world:record("polarisation", math.sqrt(dx * dx + dy * dy) / #boids)
    world:record("flockmates", flockmates / #boids)
  end,
}
