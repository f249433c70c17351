-- Puts gear on or takes it off, or uses up something `usable`, whose own rules hear `use`.

local inventory = require("lib/inventory")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param item Thing
  run = function(world, actor, item)
    if item.holder ~= actor then return false, "you are not carrying that" end
    if item.slot then
      tell.deed(world, actor, item.is_worn and "stow" or "equip", " the " .. item.name .. ".")
      return inventory.set_worn(actor, item, not item.is_worn)
    end
    if not item:is("usable") then return false, "that is not something to use, but t throws it" end
    if item:is("trap_kit") and not world:tile_is(actor.pos, "floor") then
      return false, "a trap needs bare floor"
    end
    tell.deed(world, actor, item.verb or "use", " the " .. item.name .. ".")
    world:emit(item, "use", actor)
    if item.exists then inventory.spend(world, item) end
  end,
}
