---@type ActionScript
return {
  ---@param door Pos
  run = function(world, actor, door)
    for _, key in ipairs(actor:items("key")) do
      if actor:adjacent(door) and world:tile_is(door, key.fits) then
        world:set_tile(door, "door")
        return world:say(("The %s turns."):format(key.name))
      end
    end
    return false, "it is locked"
  end,
}
