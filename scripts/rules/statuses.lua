-- A game rule that runs the statuses of lib/status.

local combat = require("lib/combat")
local status = require("lib/status")

---@type Rules
return {
  on_turn = function(world)
    for _, thing in ipairs(world:all()) do
      if thing.status and status.has(thing, "poison") then combat.wound(world, thing, thing, 1, "poison") end
    end
  end,

  on_status_end = function(world, thing, name, word)
    status.refresh(thing)
    if thing == world.player and not status.has(thing, name) then
      world:say("You are no longer " .. word .. ".")
    end
  end,
}
