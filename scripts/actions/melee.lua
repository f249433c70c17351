-- Strikes a neighbour for as much as the stat `attack`. The stats `backstab`, `pincer` and `venom` add to that.

local combat = require("lib/combat")
local status = require("lib/status")

---@type ActionScript
return {
  ---@param victim Thing
  run = function(world, actor, victim)
    if not actor:adjacent(victim) then return false, "that is too far away" end
    if not victim.hp then return false, "that cannot be hurt" end
    local damage, how = actor.attack or 1, "hit"
    if actor.backstab and victim.is_asleep then
      damage, how = damage * actor.backstab, "backstab"
    elseif actor.pincer and combat.is_pincer(actor, victim) then
      damage, how = damage + actor.pincer, "flank"
    end
    combat.wound(world, victim, actor, damage, how)
    if actor.venom and victim.exists then status.give(world, victim, "poison", actor.venom) end
  end,
}
