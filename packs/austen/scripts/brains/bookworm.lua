-- Everyone else's mind, with books where courtship would be.

local behave = require("lib/behave")

local read = behave.guard {
  "read",
  radius = 0,
  post = function(me) return me:cells("library")[1] end,
  when = function(me) return me.turn % 120 < 80 end,
}

return require("brains/single"):with(read, "courtship"):without("courtship")
