-- Grows the grass back, and counts.

---@param world World
local function census(world)
  world:record("sheep", world:count("sheep"))
  world:record("wolves", world:count("wolf"))
  world:record("grass", world.vars.grass)
  world:record("steps", world.vars.steps)
end

---@type Rules
return {
  on_start = function(world)
    world.vars.grass, world.vars.steps = 0, 0
  end,
  on_regrow = function(world, at)
    world:set_tile(at, "grass")
    local vars = world.vars
    vars.grass = vars.grass + 1
  end,
  -- No wolf moves before the last sheep has, so all who are alive now will step.
  on_turn = function(world) world.vars.steps = world.vars.steps + world:count("animal") end,
  on_census = census,
  on_turn_end = census,
}
