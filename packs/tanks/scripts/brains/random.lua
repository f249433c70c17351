-- Any of the five actions, by chance. It is a danger to its own headquarters.

local ACTIONS = { act.forward, act.forward, act.back, act.rotate_left, act.rotate_right, act.fire }

return function() return ACTIONS[math.random(#ACTIONS)]() end
