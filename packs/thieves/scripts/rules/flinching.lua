-- A rule may write to its creature's memory, for the brain to read later.

---@type Rules
return {
  on_hurt = function(_, self) self:remember("hurt at", self.pos, 100) end,
}
