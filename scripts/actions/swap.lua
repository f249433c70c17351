-- Changes places with an ally that is one step away.

---@type ActionScript
return {
  ---@param ally Thing
  run = function(world, actor, ally)
    if not actor:adjacent(ally) then return false, "that is too far away" end
    if not ally:is("ally") then return false, "only an ally will make way" end
    return world:swap(actor, ally)
  end,
}
