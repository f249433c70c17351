-- Steps in any direction, even into a wall.

local STEPS = { pos(1, 0), pos(0, 1), pos(-1, 0), pos(0, -1) }

return function() return act.move(STEPS[math.random(#STEPS)]) end
