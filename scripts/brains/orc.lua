-- The orc is plain muscle, but it shoves, tips braziers and arms itself, by the same actions as the player.

local behave = require("lib/behave")
local inventory = require("lib/inventory")
local tricks = require("lib/tricks")
local walk = require("lib/walk")
local wits = require("lib/wits")

---@param me Me
---@return Thing[]
local function prizes(me)
  local wanted = {}
  for _, item in ipairs(me:see("loot", 4)) do
    if item:is("healing_potion") or item.slot == "hand" and not inventory.worn(me, "hand") then
      wanted[#wanted + 1] = item
    end
  end
  return wanted
end

return ai.brp {
  wits.drink(),
  tricks.shove { prey = "player", sidestep = 5 },
  behave.attack { prey = "hero" },
  tricks.tip { prey = "player" },
  {
    "arm itself",
    targets = prizes,
    run = function(me, item) return me.pos == item.pos and act.take() or walk.toward(me, item, wits.HEEDLESS) end,
  },
  behave.chase { prey = "hero", route = wits.HEEDLESS },
  wits.investigate(wits.HEEDLESS),
  behave.search { prey = "hero", route = wits.HEEDLESS, memory = 25 },
  wits.loiter(),
}
