---@type ActionScript
return {
  run = function(_, prisoner)
    local cooperates = not prisoner.cooperates
    prisoner.cooperates, prisoner.color = cooperates, cooperates and "blue" or "red"
  end,
}
