-- A fire lasts one turn, and then passes to the trees on its four sides.

local SIDES = { pos(1, 0), pos(0, 1), pos(-1, 0), pos(0, -1) }

---@type Rules
return {
  on_burn_out = function(world, at)
    world:set_tile(at, "clearing")
    for _, side in ipairs(SIDES) do
      local cell = at + side
      if world:tile_is(cell, "tree") then world:emit(cell, "catch_fire") end
    end
  end,
}
