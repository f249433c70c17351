-- Moves to any empty cell, without looking at it first.

---@type ActionScript
return {
  run = function(world, resident)
    local vars = world.vars
    vars.unhappy = vars.unhappy + 1
    if not world:place(resident, world:random_free_cell()) then return false, "the town is full" end
  end,
}
