-- Its home, which `behave.guard` keeps to, is where it appeared.

---@type Rules
return {
  on_spawn = function(_, self) self:remember("home", self.pos) end,
}
