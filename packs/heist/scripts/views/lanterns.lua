-- Shows the cells that each lantern lights: brightest near the watchman, and red while he hunts.

---@type View
return function(world, ui)
  for _, watchman in ipairs(world:all("watchman")) do
    local tint = watchman.mood == "hunting" and "red" or "yellow"
    for _, cell in ipairs(watchman.beam) do
      ui:cell(cell, { tint = tint, strength = 0.5 - 0.04 * watchman:distance(cell) })
    end
  end
end
