-- Holds whoever blunders in, tears, and tells the spiders.

local noise = require("lib/noise")
local status = require("lib/status")

local STUCK_TURNS = 4
local TREMOR = 12

---@type Rules
return {
  on_enter = function(world, web, mover)
    if not mover.hp or mover:is("spider") then return end
    world:set_tile(web, "floor")
    status.give(world, mover, "stuck", STUCK_TURNS)
    for _, spider in ipairs(world:all("spider")) do
      if spider:distance(web) <= TREMOR then noise.alert(world, spider, web) end
    end
  end,
}
