-- Each lantern lights some cells, and whoever stands in the light is noticed.

local watch = require("lib/watch")

---@param world World
local function shine(world)
  for _, watchman in ipairs(world:all("watchman")) do
    watchman.beam = watch.beam(watchman)
    for _, burglar in ipairs(watchman:see("burglar")) do
      if not world:tile_is(burglar.pos, "curtain") then world:emit(watchman, "glimpse", burglar) end
    end
  end
end

---@type Rules
return { on_start = shine, on_turn_end = shine }
