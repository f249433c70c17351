-- An enemy that has an attack and walks into this creature strikes it.

---@type Rules
return {
  on_bump = function(_, self, mover)
    if mover.attack and mover:is("enemy") then return act.melee(self) end
  end,
}
