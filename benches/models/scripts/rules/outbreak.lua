-- Infects the first citizens, and counts those at each stage.

---@type Rules
return {
  on_start = function(world)
    world.vars.cases = 0
    local citizens = world:all("citizen")
    for nth = 1, math.min(world.params.first_cases, #citizens) do
      world:emit(citizens[nth], "infect")
    end
  end,

  on_turn = function(world)
    local counts = { susceptible = 0, exposed = 0, infectious = 0, recovered = 0 }
    for _, citizen in ipairs(world:all("citizen")) do
      local stage = citizen.stage
      counts[stage] = counts[stage] + 1
    end
    for stage, count in pairs(counts) do
      world:record(stage, count)
    end
    world:record("cases", world.vars.cases)
  end,
}
