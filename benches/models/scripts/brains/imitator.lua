---@param me Me
return function(me)
  local cooperates, most = me.cooperates, me.payoff
  for _, other in ipairs(me:see("prisoner", 1)) do
    local payoff = other.payoff
    if payoff > most then
      cooperates, most = other.cooperates, payoff
    end
  end
  return cooperates ~= me.cooperates and act.convert() or act.wait()
end
