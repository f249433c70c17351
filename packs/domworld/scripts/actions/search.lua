-- A quarter turn, to the left or the right.

local space = require("lib/space")

---@type ActionScript
return {
  run = function(_, monkey) space.go(monkey, monkey.heading + (math.random() < 0.5 and 90 or -90), 0) end,
}
