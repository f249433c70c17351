-- A citizen goes from susceptible to exposed, infectious, recovered, and susceptible again.

---@type Rules
return {
  on_turn_end = function(world, self)
    if self.stage ~= "infectious" then return end
    for _, other in ipairs(self:see("citizen", 1)) do
      if other.stage == "susceptible" and math.random() < world.params.contagion then
        world:emit(other, "infect")
      end
    end
  end,

  on_infect = function(world, self)
    self.stage, self.color = "exposed", "yellow"
    world.vars.cases = world.vars.cases + 1
    world:after(world.params.incubation, self, "sicken")
  end,

  on_sicken = function(world, self)
    local illness = world.params.illness
    self.stage, self.color = "infectious", "red"
    world:after(math.random(illness[1], illness[2]), self, "recover")
  end,

  on_recover = function(world, self)
    self.stage, self.color = "recovered", "green"
    world:after(world.params.immunity, self, "lose_immunity")
  end,

  on_lose_immunity = function(_, self)
    self.stage, self.color = nil, nil
  end,
}
