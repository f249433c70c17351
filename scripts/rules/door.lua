-- Walking into a closed door opens it.

---@type Rules
return {
  on_bump = function(_, door) return act.open(door) end,
}
