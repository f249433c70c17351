-- Drops a heap of apples in each turn, and counts what becomes of them.

local COUNTS = { "eaten", "rotted", "told" }

---@type Rules
return {
  on_start = function(world)
    for _, name in ipairs(COUNTS) do
      world.vars[name] = 0
    end
  end,

  on_turn = function(world)
    local cell, params = world:random_cell(), world.params
    for _ = 1, params.heap do
      world:after(params.freshness, world:spawn("apple", cell), "rot")
    end
  end,

  on_rot = function(world, apple)
    world:remove(apple)
    world.vars.rotted = world.vars.rotted + 1
  end,

  on_turn_end = function(world)
    for _, name in ipairs(COUNTS) do
      world:record(name, world.vars[name])
    end
  end,
}
