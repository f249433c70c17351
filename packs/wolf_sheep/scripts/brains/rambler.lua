-- Neither sheep nor wolves look where they are going. Give one a better brain, and sweep to see who gains.

---@param me Me
return function(me) return me:wander() end
