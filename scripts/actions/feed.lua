-- An animal's meal: the meat that it is beside, or else the moss underfoot, which grows back.

local inventory = require("lib/inventory")
local tell = require("lib/tell")

local REGROWTH_TURNS = 150

---@type ActionScript
return {
  cost = 500,
  ---@param meat Thing?
  run = function(world, actor, meat)
    if meat and actor:adjacent(meat) and not meat.holder then
      tell.deed(world, actor, "tear", " at the meat.")
      inventory.spend(world, meat)
    elseif not meat and world:tile_is(actor.pos, "moss") then
      world:set_tile(actor.pos, "stubble")
      world:after(REGROWTH_TURNS, actor.pos, "regrow")
    else
      return false, "there is nothing to eat here"
    end
    if actor.hunger then actor.hunger = meat and -60 or math.max(actor.hunger - 25, 0) end
  end,
}
