-- Changes places with an ally that is one step away.

---@type ActionScript
return {
  ---@param ally Thing
  run = function(world, actor, ally)
    if not actor:adjacent(ally) then return false, "that is too far away" end
    if not ally:is("ally") then return false, "only an ally will make way" end
    local from, to = actor.pos, ally.pos
    local cuts_corner = world:tile_is(pos(from.x, to.y), "solid") or world:tile_is(pos(to.x, from.y), "solid")
    if from.x ~= to.x and from.y ~= to.y and cuts_corner then return false, "a corner is in the way" end
    return world:swap(actor, ally)
  end,
}
