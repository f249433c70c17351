-- Puts out one who is burning, at the water's edge.

local status = require("lib/status")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param water Pos
  run = function(world, actor, water)
    if not (actor:adjacent(water) and world:tile_is(water, "water")) then
      return false, "there is no water there"
    end
    status.cure(actor, "burning")
    tell.deed(world, actor, "douse", " the flames.")
  end,
}
