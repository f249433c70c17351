-- A blow that was wound up dies with its maker.

local overlay = require("lib/overlay")

---@type Rules
return {
  on_remove = function(world, self)
    for _, cell in ipairs(self.aim or {}) do
      overlay.lift(world, cell)
    end
  end,
}
