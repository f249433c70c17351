-- Draws the map that the param `map` names, or makes one up. Each tile is laid twice, on opposite sides of
-- the centre, so both teams face the same field.

local maps = require("lib/maps")

local TILES = { ["%"] = "brick", ["#"] = "steel", ["~"] = "pond", ['"'] = "bush" }
local PATCHES = { "brick", "brick", "brick", "brick", "bush", "bush", "pond", "steel" }
local THROUGH_BRICK = { costs = { brick = 1 } }

---@param world World
---@param at Pos
---@return Pos
local function opposite(world, at) return pos(world.width - 1, world.height - 1) - at end

---@param world World
---@param at Pos
---@param tile string
local function lay(world, at, tile)
  world:set_tile(at, tile)
  world:set_tile(opposite(world, at), tile)
end

---@param world World
---@param rows string[]
local function draw(world, rows)
  for y, row in ipairs(rows) do
    for x = 1, #row do
      local tile = TILES[row:sub(x, x)]
      if tile then lay(world, pos(x, y), tile) end
    end
  end
end

---Whether every tank can reach every headquarters, shooting its way if it must.
---@param world World
---@return boolean
local function is_connected(world)
  for _, tank in ipairs(world:all("tank")) do
    for _, headquarters in ipairs(world:all("headquarters")) do
      if not world:path(tank, headquarters, THROUGH_BRICK) then return false end
    end
  end
  return true
end

---Lays a small block of one tile on the empty ground, unless that would cut the field in two.
---@param world World
---@param tile string
local function scatter(world, tile)
  local corner, laid = world:random_cell(), {}
  local width, height = math.random(3), math.random(3)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local at = corner + pos(x, y)
      if world:tile_is(at, "ground") and #world:at(at) == 0 then
        lay(world, at, tile)
        laid[#laid + 1] = at
      end
    end
  end
  if tile == "brick" or tile == "bush" or is_connected(world) then return end
  for _, at in ipairs(laid) do
    lay(world, at, "ground")
  end
end

---@param world World
local function change_ends(world)
  for _, actor in ipairs(world:all()) do
    actor.facing = -actor.facing
    if actor.team == "red" then world:swap(actor, world:at(opposite(world, actor.pos))[1]) end
  end
end

---@type Rules
return {
  on_start = function(world)
    -- Equally short paths are not chosen evenly, so even this field can favour an end. The teams toss for it.
    if math.random() < 0.5 then change_ends(world) end
    local name = world.params.map
    if name == "generated" then
      for _ = 1, 24 do
        scatter(world, PATCHES[math.random(#PATCHES)])
      end
    else
      draw(world, maps[name] or error(("the map `%s` is not in scripts/lib/maps.lua"):format(name)))
    end
  end,
}
