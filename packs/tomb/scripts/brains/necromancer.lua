return require("brains/bowman"):with({
  "raise the dead",
  every = 4,
  targets = function(me) return me:see("bones") end,
  run = function(_, bones) return act.raise(bones) end,
}, "attack")
