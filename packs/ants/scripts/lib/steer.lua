-- An ant knows only what is under it and one step ahead.

local compass = require("lib/compass")

local east, south = compass.east, compass.south

local steer = {}

---Up to 39 degrees to the right, less up to 39 to the left. One draw gives both.
---@return integer
function steer.wiggle()
  local draw = math.random(0, 40 * 40 - 1)
  return math.floor(draw / 40) - draw % 40
end

---Its heading, or 45 degrees to the side on which a smell is stronger.
---@param me Me
---@param smell string
---@return integer
function steer.uphill(me, smell)
  local x, y, ahead = me.x, me.y, me.heading
  local left, right = (ahead - 45) % 360, (ahead + 45) % 360
  local on_left = me:amount(smell, pos(math.round(x + east[left]), math.round(y + south[left])))
  local on_right = me:amount(smell, pos(math.round(x + east[right]), math.round(y + south[right])))
  local in_front = me:amount(smell, pos(math.round(x + east[ahead]), math.round(y + south[ahead])))
  if math.max(on_left, on_right) <= in_front then return ahead end
  return on_right > on_left and right or left
end

return steer
