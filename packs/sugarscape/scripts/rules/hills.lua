-- Two hills, on which a cell's capacity falls in terraces from 4 to 0.

local PEAKS = { pos(38, 11), pos(14, 35) }
local HEIGHT, TERRACE = 4, 5.5

---@type Rules
return {
  on_start = function(world)
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        local capacity = 0
        for _, peak in ipairs(PEAKS) do
          local distance = math.sqrt((x - peak.x) ^ 2 + (y - peak.y) ^ 2)
          capacity = math.max(capacity, HEIGHT - math.floor(distance / TERRACE))
        end
        world:set_tile(pos(x, y), "sand")
        world:set_amount("capacity", pos(x, y), capacity)
      end
    end
    world:set_field("sugar", "capacity")
  end,
}
