-- A continuous plane without edges, kept in the stats `x`, `y` and `heading`. Angles are in degrees.

local FIELD_OF_VIEW = 120

local space = {}

---How far one monkey is from another, and in which direction.
---@param from Thing
---@param to Thing
---@return number distance
---@return number bearing
function space.between(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  return math.sqrt(dx * dx + dy * dy), math.deg(math.atan(dy, dx))
end

---The nearest monkey in its field of view.
---@param me Me
---@return Thing? monkey
---@return number distance It is infinite if there is none.
---@return number bearing
function space.nearest_ahead(me)
  local nearest, least, way, heading = nil, math.huge, 0, me.heading
  for _, other in ipairs(me:see("monkey")) do
    local distance, bearing = space.between(me, other)
    if distance < least and math.abs((bearing - heading + 180) % 360 - 180) <= FIELD_OF_VIEW / 2 then
      nearest, least, way = other, distance, bearing
    end
  end
  return nearest, least, way
end

---Turns a monkey, and moves it ahead.
---@param monkey Thing
---@param heading number
---@param distance number
function space.go(monkey, heading, distance)
  monkey.heading = heading % 360
  monkey.x = monkey.x + distance * math.cos(math.rad(heading))
  monkey.y = monkey.y + distance * math.sin(math.rad(heading))
end

---The mean of their positions.
---@param troop Thing[]
---@return number x
---@return number y
function space.centre(troop)
  local x, y = 0, 0
  for _, monkey in ipairs(troop) do
    x, y = x + monkey.x / #troop, y + monkey.y / #troop
  end
  return x, y
end

return space
