-- Asks where to throw an item, and shows what it would splash. The rule `menus` hears the answer.

local combat = require("lib/combat")
local shape = require("lib/shape")

---@type ActionScript
return {
  cost = 0,
  ---@param item Thing
  run = function(world, _, item)
    world:ask("pick_mark", {
      title = "Throw the " .. item.name,
      pick = "cell",
      range = combat.RANGE,
      area = shape.disc(pos(0, 0), item.splash or 0),
      context = item,
    })
  end,
}
