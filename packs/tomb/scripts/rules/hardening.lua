---@type Rules
return {
  on_spawn = function(world, foe)
    local below = math.max(0, world.player.depth - 1)
    foe.hp, foe.power = math.floor(foe.hp * (1 + below / 8)), foe.power + math.floor(below / 2)
  end,
}
