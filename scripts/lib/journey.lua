-- Taking the stairs. The game's param `levels` lists the levels from the top down.

local walk = require("lib/walk")

local journey = {}

---How deep the player is. After it takes the stairs, it is still on the old level until the turn ends.
---@param world World
---@return integer
function journey.depth(world)
  local left = world.vars.left
  local is_leaving = left and left.turn == world.turn and left.level == world.level
  return is_leaving and left.depth or world.vars.depth or 1
end

---Whether this level is the first of `levels`, which has the way out.
---@param world World
---@return boolean
function journey.is_at_top(world)
  local top = world.params.levels[1]
  return world.level == top or world.level:match(":(.*)") == top
end

---Sends the player to another depth, with any hound that has not been told to stay.
---The events `depart` and `arrive` tell the game's rules.
---@param world World
---@param depth integer
function journey.go(world, depth)
  local is_down = depth > journey.depth(world)
  local with = {}
  for _, hound in ipairs(world:all("hound")) do
    if not hound.is_staying then with[#with + 1] = hound end
  end
  world:emit(nil, "depart")
  world.vars.left = { turn = world.turn, level = world.level, depth = journey.depth(world) }
  world.vars.depth = depth
  world:go_to(
    world.params.levels[depth],
    is_down and "upstairs" or "stairs",
    { optional = true, with = with }
  )
  world:after(1, nil, "arrive", is_down)
end

---Spawns an actor in a cell, or as few steps from it as there is room.
---@param world World
---@param kind string
---@param at Pos
---@param writes? table<string, any>
---@return Thing?
function journey.spawn_near(world, kind, at, writes)
  local cells, is_listed = { at }, { [at] = true }
  for _, cell in ipairs(cells) do
    local spawned = world:spawn(kind, cell, writes)
    if spawned then return spawned end
    for straight = 1, 4 do
      local beside = cell + walk.DIRECTIONS[straight]
      if not (is_listed[beside] or world:tile_is(beside, "solid")) then
        cells[#cells + 1], is_listed[beside] = beside, true
      end
    end
  end
  return nil
end

return journey
