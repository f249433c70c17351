local carve = require("lib/carve")

---@type Generator
return function(map)
  map:fill(pos(0, 0), pos(47, 15), "yew")
  map:fill(pos(1, 1), pos(46, 14), "turf")
  map:fill(pos(1, 8), pos(38, 8), "floor")
  for plot, keeper in ipairs { "pedlar", "sexton" } do
    local house = carve.part({ from = pos(plot * 13 - 8, 1), to = pos(plot * 13 + 2, 6) }, 5)
    local _, doorstep = carve.building(map, house, { facing = pos(0, 1) })
    carve.line(map, doorstep, pos(doorstep.x, 8))
    carve.cells(map, { pos(doorstep.x, 9), house.from + pos(1, 1) }, "brazier")
    map:spawn(keeper, carve.centre(house))
  end
  carve.circle(map, pos(39, 8), 3)
  carve.cells(map, { pos(39, 6), pos(39, 10) }, "brazier")
  map:set(pos(39, 8), "stairs")
  carve.circle(map, pos(math.random(8, 28), 13), 2, "water")
  carve.scatter(map, "turf", 0.06, "grave")
  map:set_start(pos(2, 8), { sight = "all" })
end
