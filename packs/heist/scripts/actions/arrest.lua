---@type ActionScript
return {
  ---@param burglar Thing
  run = function(world, watchman, burglar)
    if not watchman:adjacent(burglar) then return false, "too far" end
    world:say(("The %s has you by the collar."):format(watchman.name))
    world:finish("caught")
  end,
}
