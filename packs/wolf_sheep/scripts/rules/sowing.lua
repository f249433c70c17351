-- Half of the cells start as grass and the rest are part grown. The animals start anywhere.

---@type Rules
return {
  on_start = function(world)
    local params, grass = world.params, 0
    for y = 0, world.height - 1 do
      for x = 0, world.width - 1 do
        if math.random() < 0.5 then
          world:set_tile(pos(x, y), "grass")
          grass = grass + 1
        else
          world:set_tile(pos(x, y), "earth")
          world:after(1 + math.random(params.regrowth), pos(x, y), "regrow")
        end
      end
    end
    world.vars.grass = grass
    for _ = 1, params.initial_sheep do
      world:spawn("sheep", world:random_cell())
    end
    for _ = 1, params.initial_wolves do
      world:spawn("wolf", world:random_cell())
    end
    world:emit(nil, "census")
  end,
}
