local equip = require("lib/body").equip

---@type Rules
return { on_spawn = function(world, who) equip(world, who, who.kit) end }
