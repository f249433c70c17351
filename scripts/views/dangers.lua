-- Marks the cells that are about to hurt: poison gas, grass that is catching, and the line of a blow.

local gas = require("lib/gas")
local hazard = require("lib/hazard")

---@type View
return function(world, ui)
  for _, cell in ipairs(gas.cells(world, "poison gas")) do
    local strength = math.min(0.3 + world:amount("poison gas", cell) / 50, 0.6)
    ui:cell(cell, {
      glyph = not world:at(cell)[1] and "░",
      color = not world:at(cell)[1] and "lime",
      tint = "green",
      strength = strength,
    })
  end
  for _, cell in ipairs(ui:visible()) do
    if world:amount("peril", cell) > 0 then
      local is_bare = not world:at(cell)[1]
      ui:cell(cell, { glyph = is_bare and "×", color = is_bare and "yellow", background = "#8c1c1c" })
    elseif hazard.is_catching(world, cell) then
      ui:cell(cell, { background = "#6c3008" })
    end
  end
end
