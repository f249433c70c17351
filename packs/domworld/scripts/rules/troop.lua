---@type Rules
return {
  on_start = function(world)
    for _ = 1, world.params.males do
      world:spawn("male", pos(0, 0))
    end
    for _ = 1, world.params.females do
      world:spawn("female", pos(0, 0))
    end
  end,
}
