---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local door = actor.pos + direction
    if not (actor:adjacent(door) and world:tile_is(door, "door")) then
      return false, "there is no open door there"
    end
    if #world:at(door) > 0 then return false, "something is in the doorway" end
    world:set_tile(door, "closed_door")
  end,
}
