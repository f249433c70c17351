---@type Rules
return {
  on_turn = function(_, self) self.hunger = math.min(self.hunger + 1, 100) end,

  ---@param attacker Thing
  on_hurt = function(_, self, attacker)
    if self.exists and attacker and attacker ~= self then self:remember("grudges", attacker, 40) end
  end,
}
