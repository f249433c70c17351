-- A new heath for each seed. It is the same whichever brain lives there.

local FEATURES = {
  { tile = "bog", patches = 8, cells = 9 },
  { tile = "thicket", patches = 10, cells = 2 },
  { tile = "berries", patches = 10, cells = 3 },
  { tile = "pool", patches = 4, cells = 5 },
}

---Lays a tile along a short random walk.
---@param world World
---@param tile string
---@param cells integer
local function patch(world, tile, cells)
  local at = world:random_cell()
  for _ = 1, cells do
    if world:tile(at) then world:set_tile(at, tile) end
    at = at + pos(math.random(-1, 1), math.random(-1, 1))
  end
end

---@type Rules
return {
  on_start = function(world)
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        world:set_tile(pos(x, y), "heather")
      end
    end
    for _, feature in ipairs(FEATURES) do
      for _ = 1, feature.patches do
        patch(world, feature.tile, feature.cells)
      end
    end
    local den = pos(math.floor(world.width / 2), math.floor(world.height / 2))
    world:set_tile(den, "den")
    world:spawn("animal", den, { brain = world.params.mind })
    for _ = 1, world.params.foxes do
      world:spawn("fox", world:random_free_cell())
    end
    for _ = 1, world.params.mates do
      world:spawn("mate", world:random_free_cell())
    end
  end,
}
