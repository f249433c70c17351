-- Strikes the cells that `wind_up` marked for as much as the stat `might`, friend or foe.
-- Breath leaves them in flames, and a club knocks back whoever lives.

local combat = require("lib/combat")
local effects = require("lib/effects")
local fire = require("lib/fire")
local hazard = require("lib/hazard")
local knock = require("lib/knock")
local overlay = require("lib/overlay")
local tell = require("lib/tell")

---@type ActionScript
return {
  run = function(world, actor)
    local aim, victims = actor.aim, {}
    if not aim then return false, "it has not wound up" end
    hazard.aim(world, actor, nil)
    tell.deed(world, actor, actor.breath and "breathe" or "swing", actor.breath and " fire!" or " its club.")
    effects.wave(world, actor.pos, aim, actor.breath and "orange" or "brown")
    for _, cell in ipairs(aim) do
      if world:tile_is(cell, "peril") then overlay.lift(world, cell) end
      for _, thing in ipairs(world:at(cell)) do
        if thing.hp then victims[#victims + 1] = thing end
      end
    end
    for _, victim in ipairs(victims) do
      if victim.exists then
        combat.wound(world, victim, actor, actor.might, actor.breath and "burn" or "crush")
      end
      local is_thrown = victim.exists
        and not actor.breath
        and actor:adjacent(victim)
        and not knock.refusal(victim)
      if is_thrown then knock.back(world, victim, actor, "knock") end
    end
    for _, cell in ipairs(actor.breath and aim or {}) do
      fire.ignite(world, cell)
    end
  end,
}
