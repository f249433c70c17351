---How many of the eight cells around this one are alive.
---@param me Me
---@return integer
return function(me)
  local count = 0
  for _, cell in ipairs(me:see("cell", 1)) do
    if cell.alive then count = count + 1 end
  end
  return count
end
