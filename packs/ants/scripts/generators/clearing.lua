-- A nest in the middle, and three piles of food at 21, 30 and 40 cells from it.

local RADIUS = 5

---@param map Map
---@param centre Pos
---@param tile string
local function disc(map, centre, tile)
  for y = -RADIUS, RADIUS do
    for x = -RADIUS, RADIUS do
      if x * x + y * y < RADIUS * RADIUS then map:set(centre + pos(x, y), tile) end
    end
  end
end

---@type Generator
return function(map)
  local nest = pos(35, 35)
  map:fill(pos(0, 0), pos(map.width - 1, map.height - 1), "soil")
  disc(map, nest, "nest")
  disc(map, nest + pos(21, 0), "near_pile")
  disc(map, nest + pos(-21, 21), "middle_pile")
  disc(map, nest + pos(-28, -28), "far_pile")
end
