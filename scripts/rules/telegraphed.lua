-- A blow that was wound up is lost if its maker dies, or is knocked back.

local hazard = require("lib/hazard")

---@param world World
---@param self Thing
local function lose_aim(world, self) hazard.aim(world, self, nil) end

---@type Rules
return { on_remove = lose_aim, on_knock = lose_aim }
