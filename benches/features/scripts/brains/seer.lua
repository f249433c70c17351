---@param me Me
local function judge(me) return me.exists end

---@param me Me
return function(me)
  assert(me:imagine({ act.wait(), act.wait() }, judge))
  return act.wait()
end
