-- Grows the sugar back, replaces the dead, and measures how unequal the living are.

---@param world World
local function add_forager(world)
  world:spawn("forager", world:random_free_cell() or error("there are more foragers than cells"))
end

---The Gini coefficient is 0 if all have the same, and nears 1 if one has everything.
---@param world World
local function census(world)
  local fortunes = {}
  for nth, forager in ipairs(world:all("forager")) do
    fortunes[nth] = forager.sugar
  end
  table.sort(fortunes)
  local count, total, ranked = #fortunes, 0, 0
  for rank, fortune in ipairs(fortunes) do
    total, ranked = total + fortune, ranked + rank * fortune
  end
  if total == 0 then return end
  world:record("gini", (2 * ranked / total - count - 1) / count)
  world:record("wealth", total / count)
end

---@type Rules
return {
  on_start = function(world)
    for _ = 1, world.params.population do
      add_forager(world)
    end
    census(world)
  end,
  on_turn = function(world)
    world:set_field("sugar", (world:field("sugar") + world.params.growback):min(world:field("capacity")))
  end,
  on_died = add_forager,
  on_turn_end = census,
}
