-- Marks the cells that are about to hurt: poison gas, grass that is catching, and the line of a blow.

local hazard = require("lib/hazard")

---@type View
return function(world, ui)
  for _, cell in ipairs(ui:visible()) do
    if hazard.at(world, cell) > 0 then
      -- Whoever stands there turns white, since red is lost against fire.
      local is_bare = not world:at(cell)[1]
      local thickness = world:amount("poison gas", cell)
      if world:amount("peril", cell) > 0 then
        ui:cell(cell, {
          glyph = is_bare and "×",
          sprite = is_bare and "effects/peril",
          color = is_bare and "yellow" or "white",
          background = "#8c1c1c",
        })
      elseif world:tile_is(cell, "flames") then
        ui:cell(cell, { color = not is_bare and "white" })
      elseif hazard.is_catching(world, cell) then
        ui:cell(cell, { background = "#6c3008" })
      elseif thickness > 0 then
        local strength = math.min(0.3 + thickness / 50, 0.6)
        ui:cell(cell, {
          glyph = is_bare and "░",
          sprite = is_bare and "effects/gas",
          color = is_bare and "lime",
          tint = "green",
          strength = strength,
        })
      end
    end
  end
end
