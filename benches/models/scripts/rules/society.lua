-- Makes the first defectors, and measures the share of cooperators.

---@type Rules
return {
  on_start = function(world)
    for _, prisoner in ipairs(world:all("prisoner")) do
      if math.random() < world.params.defectors then world:perform(prisoner, act.convert()) end
    end
  end,

  on_turn_end = function(world)
    local prisoners, cooperators = world:all("prisoner"), 0
    for _, prisoner in ipairs(prisoners) do
      if prisoner.cooperates then cooperators = cooperators + 1 end
    end
    world:record("cooperation", cooperators / #prisoners)
  end,
}
