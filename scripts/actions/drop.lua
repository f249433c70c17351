local inventory = require("lib/inventory")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param item Thing
  run = function(world, actor, item)
    if item.holder ~= actor then return false, "you are not carrying that" end
    tell.deed(world, actor, "drop", " the " .. item.name .. ".")
    inventory.set_worn(actor, item, false)
    world:place(item, actor.pos)
  end,
}
