---@type Rules
return {
  on_regrow = function(world, cell) world:set_tile(cell, "moss") end,
}
