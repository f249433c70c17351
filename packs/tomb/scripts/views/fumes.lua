---@type View
return function(world, ui)
  ui:heat("fumes", { range = { 0, 2 }, colors = { "clear", "#3a6a18" } })
  for _, foe in ipairs(world:all("foe")) do
    ui:cell(foe.pos, { sprite = foe.team ~= "dead" and (foe.team == "living" and "charmed" or "maddened") })
  end
end
