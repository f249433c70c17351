-- Whichever of a spider and the miner runs into the other, the miner dies.

---@type Rules
return {
  on_bump = function(world, bumped, mover)
    if bumped == world.player or mover == world.player then world:finish("died") end
  end,
}
