-- A trap springs under anyone, every time. Those who see it happen hear the event `see_trap`.

local combat = require("lib/combat")
local hazard = require("lib/hazard")
local noise = require("lib/noise")
local status = require("lib/status")
local tell = require("lib/tell")

local SPIKES, SPIKES_IN_A_FALL = 5, 8
local GONG = 25

---@type Rules
return {
  ---@param trap Pos
  on_enter = function(world, trap, mover)
    if not hazard.treads(mover) then return end
    if world:tile_is(trap, "gong_trap") then
      tell.deed(world, mover, "tread", " on a plate. A gong booms!", "warning")
      if mover:is("hero") then noise.make(world, trap, GONG) end
    else
      combat.harm(world, mover, mover, status.has(mover, "dazed") and SPIKES_IN_A_FALL or SPIKES, "spikes")
    end
    for _, witness in ipairs(combat.creatures_near(world, trap, combat.RANGE)) do
      if witness:can_see(trap) and not witness.is_asleep then world:emit(witness, "see_trap", trap) end
    end
  end,
}
