-- Walking into a brazier tips it over.

---@type Rules
return {
  on_bump = function(_, brazier, mover) return act.tip(brazier - mover.pos) end,
}
