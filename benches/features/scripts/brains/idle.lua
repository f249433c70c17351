return function() return act.wait() end
