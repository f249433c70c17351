---@type ActionScript
return {
  ---@param door Pos
  run = function(world, actor, door)
    if not (actor:adjacent(door) and world:tile_is(door, "closed_door")) then
      return false, "there is no closed door there"
    end
    world:set_tile(door, "door")
  end,
}
