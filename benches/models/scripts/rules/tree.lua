---@type Rules
return {
  on_catch_fire = function(world, at)
    world:set_tile(at, "blaze")
    world:after(1, at, "burn_out")
    world.vars.burnt = world.vars.burnt + 1
  end,
}
