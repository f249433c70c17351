-- Turns the answers to the actions `inventory` and `aim` into the player's move.

---@type Rules
return {
  ---@param item Thing?
  on_pick_item = function(_, _, item) return item and (item:is("flask") and act.aim(item) or act.use(item)) end,

  ---@param cell Pos?
  ---@param item Thing
  on_pick_mark = function(_, _, cell, item) return cell and act.throw(item, cell) end,
}
