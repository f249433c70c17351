---The chance that one monkey beats another, in its mind or in earnest.
---@param monkey Thing
---@param rival Thing
---@return number
return function(monkey, rival) return monkey.dominance / (monkey.dominance + rival.dominance) end
