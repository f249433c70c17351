---@type Rules
return {
  on_turn = function(_, self) self.hunger = math.min(self.hunger + 1, 100) end,
}
