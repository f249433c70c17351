---@type Rules
return {
  ---@param door Pos
  on_bump = function(_, door) return act.unlock(door) end,
}
