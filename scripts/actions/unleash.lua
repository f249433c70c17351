-- Strikes the cells that `wind_up` marked for as much as the stat `might`, friend or foe.

local combat = require("lib/combat")
local overlay = require("lib/overlay")
local tell = require("lib/tell")

local FLAME_TURNS = 3

---@type ActionScript
return {
  run = function(world, actor)
    local aim = actor.aim
    if not aim then return false, "it has not wound up" end
    actor.aim = nil
    tell.deed(world, actor, actor.breath and "breathe" or "swing", actor.breath and " fire!" or " its club.")
    for _, cell in ipairs(aim) do
      overlay.lift(world, cell)
      if actor.breath then overlay.lay(world, cell, "flames", FLAME_TURNS) end
      for _, victim in ipairs(world:at(cell)) do
        if victim.hp then
          combat.wound(world, victim, actor, actor.might, actor.breath and "burn" or "crush")
        end
      end
    end
  end,
}
