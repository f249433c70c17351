-- Picks up the loot underfoot.

local inventory = require("lib/inventory")
local tell = require("lib/tell")

---@type ActionScript
return {
  run = function(world, actor)
    local has_taken = false
    for _, item in ipairs(world:at(actor.pos, "loot")) do
      if not inventory.is_spare(actor, item) then
        local what = (item.quantity or 1) > 1 and ("%s (%d)"):format(item.name, item.quantity) or item.name
        local is_put_on = item.slot and not inventory.worn(actor, item.slot)
        tell.deed(
          world,
          actor,
          is_put_on and "equip" or "take",
          " the " .. what .. ".",
          actor == world.player and "loot" or nil
        )
        world:emit(item, "take", actor)
        inventory.add(world, actor, item)
        has_taken = true
      end
    end
    if not has_taken then return false, "there is nothing here that you need" end
  end,
}
