-- A birth in every turn, and a death ten turns later.
return {
  on_turn = function(world)
    local child = world:spawn("idler", world:random_free_cell(), { team = "brood " .. world.turn })
    world:after(10, child, "age")
  end,
  on_age = function(world, elder) world:remove(elder) end,
}
