-- It steers toward its flockmates, away from the closest of them, and the way that they fly.

---@param me Me
return function(me)
  local params, x, y = me.params, me.x, me.y
  local vision, spacing = params.vision, params.spacing
  local cohesion, separation, alignment = params.cohesion, params.separation, params.alignment
  local steer_x, steer_y, count = 0, 0, 0
  for _, other in ipairs(me:see("boid")) do
    local right, down = other.x - x, other.y - y
    local distance = math.sqrt(right * right + down * down)
    if distance <= vision then
      local pull = distance < spacing and cohesion - separation or cohesion
      steer_x = steer_x + right * pull + other.dx * alignment
      steer_y = steer_y + down * pull + other.dy * alignment
      count = count + 1
    end
  end
  local share = 1 / math.max(count, 1)
  local dx, dy = me.dx + steer_x * share, me.dy + steer_y * share
  local speed = math.sqrt(dx * dx + dy * dy)
  return act.fly(dx / speed, dy / speed, count)
end
