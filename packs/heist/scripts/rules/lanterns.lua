-- Lanterns light the floor, and whoever stands in the light is noticed.

local watch = require("lib/watch")

local LIT = { ["base:floor"] = "lit_floor", ["heist:boards"] = "lit_boards", ["base:door"] = "lit_door" }

---@param world World
local function darken(world)
  for _, lit in ipairs(world.vars.lit or {}) do
    -- A door may have been closed since.
    if world:tile_is(lit.cell, "lit") then world:set_tile(lit.cell, lit.was) end
  end
  world.vars.lit = {}
end

---@param world World
local function shine(world)
  darken(world)
  for _, watchman in ipairs(world:all("watchman")) do
    for _, cell in ipairs(watch.beam(watchman)) do
      local was = world:tile(cell)
      if LIT[was] then
        table.insert(world.vars.lit, { cell = cell, was = was })
        world:set_tile(cell, LIT[was])
      end
      for _, burglar in ipairs(world:at(cell, "burglar")) do
        world:emit(watchman, "glimpse", burglar)
      end
    end
  end
end

---@type Rules
return { on_start = shine, on_turn_end = shine }
