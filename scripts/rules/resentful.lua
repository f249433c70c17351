-- Remembers whoever hurts it, in the bucket "grudges".

---@type Rules
return {
  ---@param attacker Thing
  on_hurt = function(_, self, attacker)
    if self.exists and attacker and attacker ~= self then self:remember("grudges", attacker, 40) end
  end,
}
