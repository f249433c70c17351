-- Draws `count` lights or panel lines.

local light = require("lib/light")

---@type View
return function(world, ui)
  local work, list = world.params.work, {}
  if work == "lights" then
    local cells = ui:visible()
    for nth = 1, world.params.count do
      list[nth] = { at = cells[nth * 37 % #cells + 1], color = "orange", radius = 6 }
    end
    light.draw(world, ui, list)
  elseif work == "panel" then
    for nth = 1, world.params.count do
      list[nth] = { "Quest ", { nth, color = "yellow" } }
    end
    ui:panel("Quests", list)
  end
end
