---@type ActionScript
return {
  run = function(world, actor, item, cell)
    if not actor:can_see(cell) then return false, "you cannot see there" end
    world:say { "You use the ", { item.name, color = item.color }, "." }
    world:emit(item, item.effect, actor, cell)
    world:emit(item, "used")
    if not item.slot then world:remove(item) end
  end,
}
