---@type Rules
return {
  on_start = function(world)
    world.vars.gems, world.vars.all = 0, #world.player:cells("gem")
  end,
}
