-- Lays out the food, lets the ants out one by one, and spreads their scent.

local PILES = { "near", "middle", "far" }
local NEST_SMELL = 200

---Changes how much food a cell has, and counts its pile.
---@param world World
---@param at Pos
---@param change number
local function add_food(world, at, change)
  world:set_amount("food", at, world:amount("food", at) + change)
  for _, pile in ipairs(PILES) do
    if world:tile_is(at, pile .. "_pile") then
      local left = (world.vars[pile] or 0) + change
      world.vars[pile] = left
      world:record(pile, left)
      if left == 0 then world:record(pile .. "_gone", world.turn) end
    end
  end
end

---Gives each cell of a pile one or two pieces, and returns the middle of the nest.
---@param world World
---@return Pos
local function survey(world)
  local sum, count = pos(0, 0), 0
  for y = 0, world.height - 1 do
    for x = 0, world.width - 1 do
      local at = pos(x, y)
      if world:tile_is(at, "food") then add_food(world, at, math.random(2)) end
      if world:tile_is(at, "nest") then
        sum, count = sum + at, count + 1
      end
    end
  end
  if count == 0 then error("the level has no `nest`") end
  return pos(math.round(sum.x / count), math.round(sum.y / count))
end

---@param world World
local function hatch(world)
  if world.turn < world.params.population then world:spawn("ant", world.vars.nest) end
end

---@type Rules
return {
  on_start = function(world)
    local nest = survey(world)
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        world:set_amount("nest", pos(x, y), NEST_SMELL - math.sqrt((x - nest.x) ^ 2 + (y - nest.y) ^ 2))
      end
    end
    world.vars.nest = nest
    hatch(world)
  end,
  on_taken = function(world, at)
    add_food(world, at, -1)
    if world:amount("food", at) == 0 then world:set_tile(at, "soil") end
  end,
  on_turn_end = function(world)
    local params = world.params
    world:set_field("scent", world:field("scent"):diffuse(params.diffusion) * (1 - params.evaporation))
    hatch(world)
  end,
}
