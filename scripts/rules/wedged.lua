-- The team that wedged a door opens it by walking into it. Anyone else batters it.

---@type Rules
return {
  on_bump = function(world, door, mover)
    local wedge = { door = door, by = world:amount("wedged by", door) }
    local is_ours = wedge.by == mover.id or mover.team and mover.shared:remembers("wedged", wedge)
    return is_ours and act.open(door) or act.batter(door)
  end,
}
