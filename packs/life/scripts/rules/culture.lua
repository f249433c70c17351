-- Fills the level with cells, sows some of them, and counts the living.

local patterns = require("lib/patterns")

---Whether a cell starts alive. Patterns sit above the middle, since their gliders travel down.
---@param world World
---@param x integer
---@param y integer
---@return boolean
local function is_sown(world, x, y)
  local name = world.params.pattern
  if name == "soup" then return math.random() < world.params.density end
  local rows = patterns[name] or error(("the pattern `%s` is not in scripts/lib/patterns.lua"):format(name))
  local row = rows[y + 1 - math.floor((world.height - #rows) / 3)] or ""
  local column = x + 1 - math.floor((world.width - #rows[1]) / 2)
  return column >= 1 and row:sub(column, column) == "o"
end

---@param world World
local function count(world)
  local population = 0
  for _, cell in ipairs(world:all("cell")) do
    if cell.alive then population = population + 1 end
  end
  world:record("population", population)
end

---@type Rules
return {
  on_start = function(world)
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        local cell = world:spawn("cell", pos(x, y), { brain = world.params.mind })
        if cell and is_sown(world, x, y) then world:perform(cell, act.live()) end
      end
    end
    count(world)
  end,
  on_turn_end = count,
}
