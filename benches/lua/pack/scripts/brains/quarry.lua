return function(me) return me:wander() end
