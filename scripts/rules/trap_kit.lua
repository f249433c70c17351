---@type Rules
return {
  on_use = function(world, self) world:set_tile(self.pos, "spike_trap") end,
}
