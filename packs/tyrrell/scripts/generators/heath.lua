-- A new heath for each seed. It is the same whichever brain lives there.

local carve = require("lib/carve")

local FEATURES = {
  { tile = "bog", patches = 8, cells = 9 },
  { tile = "thicket", patches = 10, cells = 2 },
  { tile = "berries", patches = 10, cells = 3 },
  { tile = "pool", patches = 4, cells = 5 },
}

---Lays a tile along a short random walk.
---@param map Map
---@param tile string
---@param cells integer
local function patch(map, tile, cells)
  local at = assert(map:random_cell())
  for _ = 1, cells do
    if map:get(at) then map:set(at, tile) end
    at = at + pos(math.random(-1, 1), math.random(-1, 1))
  end
end

---@type Generator
return function(map, params)
  local heath = carve.inside(map, 0)
  map:fill(heath.from, heath.to, "heather")
  for _, feature in ipairs(FEATURES) do
    for _ = 1, feature.patches do
      patch(map, feature.tile, feature.cells)
    end
  end
  local den = carve.centre(heath)
  map:set(den, "den")
  map:spawn("animal", den, { brain = params.mind })
  map:scatter("fox", params.foxes)
  map:scatter("mate", params.mates)
end
