local influence = require("lib/influence")

---@param me Me
return function(me)
  me:draw("influence", influence.map(me, "pawn"))
  return act.wait()
end
