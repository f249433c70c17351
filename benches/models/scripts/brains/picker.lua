---@param me Me
---@param cell Pos
---@return Action|true|nil
local function walk_to(me, cell) return me.pos == cell or me:step_toward(cell) end

return ai.routine(function(step)
  local order = step("read the order", function(me) return me.order end)
  for _, cell in ipairs(order) do
    step("walk to the rack", function(me) return walk_to(me, cell) end)
    step("pick", act.pick())
  end
  step("walk to the dock", function(me) return walk_to(me, me.dock) end)
  step("deliver", act.deliver())
end)
