local behave = require("lib/behave")

return require("brains/brute")
  :with(behave.keep_distance { "back off", least = 2, every = 3 }, "attack")
  :with(behave.attack { range = 4, action = function(_, victim) return act.strike(victim) end })
