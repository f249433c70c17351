-- Wolves go for thieves too. Other packs may patch the same brain, and all take effect.

local behave = require("lib/behave")

return {
  ---@param wolf Node
  ["base:wolf"] = function(wolf) return wolf:with(behave.attack { "maul", prey = "thief" }, "bite") end,
}
