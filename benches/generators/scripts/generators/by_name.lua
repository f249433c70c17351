local carve = require("lib/carve")

---@type table<string, fun(map: Map, area: Area)>
local DRAW = {
  dug = function(map) map:dig("caves") end,
  caves = function(map, area) carve.caves(map, area) end,
  rooms = function(map, area) carve.rooms(map, area, 4) end,
  maze = function(map, area) carve.maze(map, area) end,
  walk = function(map, area) carve.walk(map, area, 0.4) end,
  -- Each cell is read, given a chance and written.
  cells = function(map, area)
    for y = area.from.y, area.to.y do
      for x = area.from.x, area.to.x do
        if map:get(pos(x, y)) == "base:wall" then
          map:set(pos(x, y), math.random() < 0.9 and "floor" or "water")
        end
      end
    end
  end,
}

---@type Generator
return function(map, params) DRAW[params.draw](map, carve.inside(map)) end
