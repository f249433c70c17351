-- Moves to a cell, takes all its sugar, and lives for a turn.

---@type ActionScript
return {
  run = function(world, forager, at)
    if not world:place(forager, at) then return false, "the cell is taken" end
    local sugar, lifespan = forager.sugar + world:amount("sugar", at) - forager.metabolism, forager.lifespan
    world:set_amount("sugar", at, 0)
    if sugar > 0 and lifespan > 0 then
      forager.sugar, forager.lifespan = sugar, lifespan - 1
    else
      world:remove(forager)
      world:emit(nil, "died")
    end
  end,
}
