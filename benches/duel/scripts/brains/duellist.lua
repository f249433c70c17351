---@param me Me
return function(me)
  local foe = me:nearest("enemy")
  return foe and (me:adjacent(foe) and act.swing(foe) or me:step_toward(foe))
end
