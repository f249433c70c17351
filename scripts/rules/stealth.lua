-- A game rule for what the player gives away and notices: footsteps, the din of a fight, and hidden traps.

local noise = require("lib/noise")
local status = require("lib/status")

local FIGHT = 6
local CHANCE_TO_SPOT = 0.5

---@type Rules
return {
  on_move = function(world, mover, from)
    if mover ~= world.player or not mover.exists then return end
    mover.facing = mover.pos - from
    if not world:tile_is(mover.pos, "moss") then noise.make(world, mover.pos, mover.tread or 0) end
    for _, cell in ipairs(mover:cells("hidden_trap")) do
      local is_spotted = status.has(mover, "light")
        or mover:distance(cell) < 3 and math.random() < CHANCE_TO_SPOT
      if is_spotted then world:emit(cell, "spot") end
    end
  end,

  ---@param attacker Thing
  on_hurt = function(world, victim, attacker, _, how)
    if not (victim.exists and attacker and attacker.exists) or attacker == victim then return end
    if attacker == world.player then attacker.facing = victim.pos - attacker.pos end
    if victim.ears then noise.alert(world, victim, attacker.pos) end
    -- Only a blow that leaves its victim able to cry out is heard, and arrows are quiet.
    if how ~= "snipe" and (attacker:is("hero") or victim:is("hero")) then
      noise.make(world, victim.pos, victim.clang or FIGHT)
    end
  end,
}
