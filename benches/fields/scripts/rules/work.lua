-- Does one piece of work in each turn. Its sources are new each time, so that nothing comes from the cache.

---@type table<string, fun(world: World)>
local WORK = {
  nothing = function() end,
  distances = function(world) world:distances(world:random_free_cell()) end,
  safety = function(world) (world:distances(world:random_free_cell()) * -1.2):relax() end,
  diffusion = function(world) world:set_field("scent", world:field("scent"):diffuse(0.5)) end,
}

---@type Rules
return {
  on_start = function(world)
    world:set_field("scent", world:distances(world:random_free_cell()):min(100))
    for _ = 1, world.params.walkers do
      world:spawn("walker", world:random_free_cell())
    end
  end,
  on_turn = function(world)
    WORK[world.params.work](world)
    for _, walker in ipairs(world:all("walker")) do
      if walker.id == 1 then
        world.vars.threat, world.vars.food = world:random_free_cell(), world:random_free_cell()
      end
      walker:forget("news")
      walker:remember("news", { threat = world.vars.threat, food = world.vars.food })
    end
  end,
}
