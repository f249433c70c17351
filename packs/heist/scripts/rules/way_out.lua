---@type Rules
return {
  on_enter = function(world, _, mover)
    if not mover:is("burglar") then return end
    if not mover:items("crown")[1] then
      return world:say("You did not come here to leave without the crown.")
    end
    world:say(("You slip into the night with a haul worth %d."):format(mover.haul))
    world:record("haul", mover.haul)
    world:finish("escaped")
  end,
}
