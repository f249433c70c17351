local compass = require("lib/compass")

local east, south = compass.east, compass.south

---Moves an ant one step along a heading. At a wall or the edge, it turns round first.
---@param world World
---@param ant Thing
---@param heading integer
return function(world, ant, heading)
  local from_x, from_y = ant.x, ant.y
  for _ = 1, 2 do
    heading = heading % 360
    local x, y = from_x + east[heading], from_y + south[heading]
    if world:place(ant, pos(math.round(x), math.round(y))) then
      ant.x, ant.y, ant.heading = x, y, heading
      return
    end
    heading = heading + 180
  end
  ant.heading = heading % 360
end
