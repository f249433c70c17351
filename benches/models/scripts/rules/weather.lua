-- Plants the forest, and then drops seeds and lightning on it.

---@type Rules
return {
  on_start = function(world)
    local density, grown = world.params.density, 0
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        local has_tree = math.random() < density
        world:set_tile(pos(x, y), has_tree and "tree" or "clearing")
        if has_tree then grown = grown + 1 end
      end
    end
    world.vars.grown, world.vars.burnt = grown, 0
  end,

  on_turn = function(world)
    local vars = world.vars
    local grown = vars.grown
    for _ = 1, world.params.seeds do
      local cell = world:random_cell()
      if world:tile_is(cell, "clearing") then
        world:set_tile(cell, "tree")
        grown = grown + 1
      end
    end
    vars.grown = grown
    -- Only a tree hears this event.
    if math.random() < world.params.lightning then world:emit(world:random_cell(), "catch_fire") end
    world:record("trees", grown - vars.burnt)
    world:record("burnt", vars.burnt)
  end,
}
