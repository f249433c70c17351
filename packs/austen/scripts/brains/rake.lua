-- The usual plan, with one step put before the wedding.

local jilt = {
  "jilt",
  when = function(me) return me.fiance and me:distance(me:cells("church")[1]) < 5 end,
  run = function() return act.jilt() end,
}

return require("brains/single"):with { "courtship", run = require("lib/courtship"):with(jilt, "marry") }
