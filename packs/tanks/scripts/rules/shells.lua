-- Shells fly once the tanks have acted. They all move at once, so that firing first within a turn gains nothing.

local gun = require("lib/gun")

---The tank or headquarters that a shell strikes where it is. It passes its own team's tanks.
---@param world World
---@param shell Thing
---@return Thing?
local function victim(world, shell)
  local tank = world:at(shell.pos, "tank")[1]
  if tank and tank.team ~= shell.team then return tank end
  return world:at(shell.pos, "headquarters")[1]
end

---Removes the opposing shells that are about to share a cell, or to pass through each other.
---@param world World
local function cancel(world)
  local shells = world:all("shell")
  for i, a in ipairs(shells) do
    for j = i + 1, #shells do
      local b = shells[j]
      local to_a, to_b = a.pos + a.facing, b.pos + b.facing
      local meet = to_a == to_b and not world:tile_is(to_a, "hard") or to_a == b.pos and to_b == a.pos
      if meet and a.team ~= b.team then
        world:remove(a)
        world:remove(b)
      end
    end
  end
end

---@param world World
local function advance(world)
  local struck = {}
  for _, shell in ipairs(world:all("shell")) do
    local to = shell.pos + shell.facing
    if world:tile_is(to, "hard") or not world:place(shell, to) then
      world:remove(shell)
      struck[#struck + 1] = to
    end
  end
  for _, cell in ipairs(struck) do
    if world:tile_is(cell, "brick") then world:set_tile(cell, "ground") end
  end
end

---@param world World
local function strike(world)
  for _, shell in ipairs(world:all("shell")) do
    local target = victim(world, shell)
    if target then
      world:remove(shell)
      world:emit(target, "hit")
    end
  end
end

---@type Rules
return {
  on_turn_end = function(world)
    -- A tank may have driven into one.
    strike(world)
    for _ = 1, gun.SHELL_SPEED do
      cancel(world)
      advance(world)
      strike(world)
    end
  end,
}
