---@param me Me
return function(me) return me:wander() end
