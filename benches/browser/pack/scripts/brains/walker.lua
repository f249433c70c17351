return function(me) return me:wander() or act.wait() end
