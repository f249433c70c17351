local live = require("lib/live")

local GAIN, LEAST = 5, 1

---@type Rules
return {
  on_move = function(world, sheep)
    local at, params, meal = sheep.pos, world.params, 0
    if world:tile_is(at, "grass") then
      world:set_tile(at, "earth")
      -- A timer costs nothing while it waits, unlike a countdown in every cell.
      world:after(params.regrowth, at, "regrow")
      local vars = world.vars
      vars.grass, meal = vars.grass - 1, GAIN
    end
    live(world, sheep, meal, LEAST, params.sheep_fertility)
  end,
}
