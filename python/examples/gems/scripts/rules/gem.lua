---@type Rules
return {
  on_enter = function(world, at, mover)
    if mover ~= world.player then return end
    local gems = world.vars.gems + 1
    world:set_tile(at, "floor")
    world.vars.gems = gems
    world:record("gems", gems)
    if gems == world.vars.all then world:finish("won") end
  end,
}
