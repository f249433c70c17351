-- It chases an animal that is in the open, and loses interest for a while after a bite.

---@param me Me
return function(me)
  local prey = not me:remembers("fed") and me:nearest("animal")
  if not prey or me:tile_is(prey, "shelter") then return me:wander() end
  return me:adjacent(prey) and act.bite(prey) or me:step_toward(prey)
end
