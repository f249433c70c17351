local overlay = require("lib/overlay")
local shape = require("lib/shape")
local status = require("lib/status")

---@param world World
---@param bomb Thing
local function burst(world, bomb)
  for _, cell in ipairs(shape.disc(bomb.pos, bomb.splash)) do
    local path = world:path(bomb.pos, cell)
    if path and #path <= bomb.splash + 1 then
      if world:tile_is(cell, "flames") then overlay.lift(world, cell) end
      for _, thing in ipairs(world:at(cell)) do
        if thing.hp and status.has(thing, "burning") then status.cure(thing, "burning") end
      end
      overlay.lay(world, cell, "smoke", bomb.turns + math.random(0, 3))
    end
  end
  if not bomb.holder then world:remove(bomb) end
end

---@type Rules
return { on_use = burst, on_land = burst }
