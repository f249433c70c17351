local space = require("lib/space")

---@type ActionScript
return {
  run = function(_, monkey, heading) space.go(monkey, heading, 1) end,
}
