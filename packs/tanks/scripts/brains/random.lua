-- Any of the five actions, by chance. Its only sense is not to fire on its own headquarters.

local gun = require("lib/gun")

local MOVES = { act.forward, act.forward, act.back, act.rotate_left, act.rotate_right }

return function(me) return math.random() < 0.3 and gun.fire(me) or MOVES[math.random(#MOVES)]() end
