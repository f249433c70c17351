-- Only a game with a cooperator pays anything.

---@type Rules
return {
  on_turn = function(world, self)
    local cooperators = 0
    for _, other in ipairs(self:see("prisoner", 1)) do
      if other.cooperates then cooperators = cooperators + 1 end
    end
    self.payoff = self.cooperates and cooperators + 1 or cooperators * world.params.temptation
  end,
}
