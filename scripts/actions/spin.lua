---@type ActionScript
return {
  cost = 300,
  run = function(world, actor)
    if not world:tile_is(actor.pos, "floor") then return false, "a web needs bare floor" end
    world:set_tile(actor.pos, "web")
  end,
}
