---@param me Me
return function(me)
  local params = me.params
  if me:count("ally", params.radius) >= params.minimum then return act.wait() end
  return act.relocate()
end
