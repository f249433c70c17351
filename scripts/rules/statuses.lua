-- A game rule that runs the statuses of lib/status, and the poison gas.

local combat = require("lib/combat")
local fire = require("lib/fire")
local gas = require("lib/gas")
local status = require("lib/status")
local tell = require("lib/tell")
local walk = require("lib/walk")

local GAS_DAMAGE = 2

---@type Rules
return {
  on_turn = function(world)
    for _, thing in ipairs(world:all()) do
      if thing.status then
        if status.has(thing, "poison") then combat.harm(world, thing, thing, 1, "poison") end
        if thing.exists and status.has(thing, "burning") then
          combat.harm(world, thing, thing, fire.DAMAGE, "flames")
        end
      end
    end
    for _, cell in ipairs(gas.spread(world, "poison gas")) do
      for _, thing in ipairs(world:at(cell)) do
        if thing.hp and not thing:is("stone") then combat.harm(world, thing, thing, GAS_DAMAGE, "gas") end
      end
    end
  end,

  -- One who is burning carries the fire along, until it finds water or smoke.
  on_move = function(world, mover)
    if not (mover.exists and mover.status and status.has(mover, "burning")) then return end
    if world:tile_is(mover.pos, "smoke") then status.cure(mover, "burning") end
    if world:tile_is(mover.pos, "flammable") then fire.ignite(world, mover.pos) end
  end,

  on_bump = function(world, blocker, mover)
    local is_water = blocker == walk.cell(blocker) and world:tile_is(blocker, "water")
    if is_water and status.has(mover, "burning") then return act.douse(blocker) end
  end,

  on_status_end = function(world, thing, name, word)
    status.refresh(thing)
    if word and thing == world.player and not status.has(thing, name) then
      tell.say(world, "You are no longer " .. word .. ".", "aside")
    end
  end,
}
