local combat = require("lib/combat")

---@type Rules
return {
  on_enter = function(world, _, mover)
    if mover.hp and not mover.breath then combat.wound(world, mover, mover, 3, "flames") end
  end,
}
