-- Smoke, flames and warnings: tiles that lie over another for a while.

local overlay = {}

---@param world World
---@param cell Pos
---@return string
local function under(world, cell) return "under " .. world.level .. " " .. cell end

---Covers an open cell, and says whether it could. Stairs stay clear, so that they always work.
---@param world World
---@param cell Pos
---@param tile string
---@param turns? integer Without this it stays until it is lifted.
---@return boolean
function overlay.lay(world, cell, tile, turns)
  for _, tag in ipairs { "solid", "overlay", "stairs", "upstairs" } do
    if world:tile_is(cell, tag) then return false end
  end
  world.vars[under(world, cell)] = world:tile(cell)
  world:set_tile(cell, tile)
  if turns then world:after(turns, cell, "fade") end
  return true
end

---@param world World
---@param cell Pos
function overlay.lift(world, cell)
  local key = under(world, cell)
  world:set_tile(cell, world.vars[key] or "floor")
  world.vars[key] = nil
end

return overlay
