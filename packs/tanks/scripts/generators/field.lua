-- Draws the map that the game's param `map` names, or makes one up. Each tile is laid twice, on opposite sides of
-- the centre, so both teams face the same field.

local carve = require("lib/carve")
local maps = require("lib/maps")

local TILES = { ["%"] = "brick", ["#"] = "steel", ["~"] = "pond", ['"'] = "bush" }
local PATCHES = { "brick", "brick", "brick", "brick", "bush", "bush", "pond", "steel" }

-- The top team's places. The first red tank to be spawned is the player.
local HEADQUARTERS = pos(10, 1)
local TANKS = { pos(10, 4), pos(4, 2), pos(16, 2) }
local DEFENCES = {
  [[.......%%.%%.......]],
  [[.......%%%%%.......]],
  [[........%%%........]],
  [[...................]],
  [[...................]],
  [[.........#.........]],
}

---@param map Map
---@param at Pos
---@return Pos
local function opposite(map, at) return pos(map.width - 1, map.height - 1) - at end

---@param map Map
---@param at Pos
---@param tile string
local function lay(map, at, tile)
  map:set(at, tile)
  map:set(opposite(map, at), tile)
end

---@param map Map
---@param rows string[]
local function draw(map, rows)
  local legend = {}
  for character, tile in pairs(TILES) do
    legend[character] = function(at) lay(map, at, tile) end
  end
  carve.stamp(map, pos(1, 1), rows, legend)
end

---Whether a tank can reach all the ground, shooting its way if it must.
---@param map Map
---@return boolean
local function is_connected(map)
  local obstacles = #map:cells("steel") + #map:cells("pond")
  return #carve.reach(map, HEADQUARTERS, "brick") + obstacles == map.width * map.height
end

---Lays a small block of one tile on the empty ground, unless that would cut the field in two.
---@param map Map
---@param tile string
local function patch(map, tile)
  local corner, laid = assert(map:random_cell()), {}
  local width, height = math.random(3), math.random(3)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local at = corner + pos(x, y)
      if map:tile_is(at, "ground") and map:is_free(at) then
        lay(map, at, tile)
        laid[#laid + 1] = at
      end
    end
  end
  if tile == "brick" or tile == "bush" or #laid == 0 or is_connected(map) then return end
  for _, at in ipairs(laid) do
    lay(map, at, "ground")
  end
end

---@param map Map
---@param team string
---@param is_top boolean
local function deploy(map, team, is_top)
  local function place(at) return is_top and at or opposite(map, at) end
  map:spawn(team .. "_headquarters", place(HEADQUARTERS))
  for _, at in ipairs(TANKS) do
    map:spawn(team .. "_tank", place(at), { facing = pos(0, is_top and 1 or -1) })
  end
end

---@type Generator
return function(map, params)
  local inside = carve.inside(map)
  map:fill(inside.from, inside.to, "ground")
  draw(map, DEFENCES)
  -- Equally short paths are not chosen evenly, so even this field can favour an end. The teams toss for it.
  local is_red_on_top = math.random() < 0.5
  deploy(map, "red", is_red_on_top)
  deploy(map, "blue", not is_red_on_top)
  if params.map == "generated" then
    for _ = 1, 24 do
      patch(map, PATCHES[math.random(#PATCHES)])
    end
  else
    draw(map, maps[params.map] or error(("the map `%s` is not in scripts/lib/maps.lua"):format(params.map)))
  end
end
