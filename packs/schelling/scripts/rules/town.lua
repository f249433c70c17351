-- Houses the two groups at random, and counts those who want to move.

---The share of pairs of neighbours who are alike: a half in a well mixed town, and 1 in a divided one.
---@param world World
local function survey(world)
  local radius, alike, all = world.params.radius, 0, 0
  for _, group in ipairs { "amber", "azure" } do
    for _, resident in ipairs(world:all(group)) do
      alike, all = alike + resident:count(group, radius), all + resident:count("resident", radius)
    end
  end
  if all > 0 then world:record("segregation", alike / all) end
end

---@type Rules
return {
  on_start = function(world)
    for n = 1, world.params.residents do
      local home = world:random_free_cell() or error("there are more residents than cells")
      world:spawn(n % 2 == 1 and "amber" or "azure", home)
    end
    world.vars.moves = 0
    if world.params.survey then survey(world) end
  end,
  on_turn = function(world) world.vars.unhappy = 0 end,
  on_turn_end = function(world)
    local vars = world.vars
    vars.moves = vars.moves + vars.unhappy
    world:record("unhappy", vars.unhappy)
    world:record("moves", vars.moves)
    if world.params.survey then survey(world) end
  end,
}
