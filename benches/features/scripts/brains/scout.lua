---@param me Me
return function(me) return me:explore() or me:wander() end
