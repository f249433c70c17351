---@type Rules
return {
  on_spawn = function(world, self) world:give(self, assert(world:spawn("vault_key", self.pos))) end,
  on_bump = function(_, self, mover) return mover:is("burglar") and act.pickpocket(self) or nil end,
}
