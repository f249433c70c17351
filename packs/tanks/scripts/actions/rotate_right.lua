local compass = require("lib/compass")
local hull = require("lib/hull")

---@type ActionScript
return {
  run = function(_, tank) hull.face(tank, compass.right(tank.facing)) end,
}
