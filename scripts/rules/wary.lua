-- What one of them sees sprung, the whole team keeps off.

local tell = require("lib/tell")

---@type Rules
return {
  ---@param trap Pos
  on_see_trap = function(world, self, trap)
    if self.shared:remembers("traps", trap) then return end
    self.shared:remember("traps", trap)
    tell.deed(world, self, "point", " out the trap to its kin.")
  end,
}
