-- Looses an arrow, which strikes whoever or whatever is first in its way.

local combat = require("lib/combat")
local effects = require("lib/effects")
local inventory = require("lib/inventory")
local missile = require("lib/missile")
local tell = require("lib/tell")

local CHANCE_TO_BREAK = 0.7

---@type ActionScript
return {
  cost = 150,
  ---@param target Thing
  run = function(world, actor, target)
    local bow, arrows = actor:items("bow")[1], actor:items("arrows")[1]
    if not bow then return false, "you have no bow" end
    if not arrows then return false, "you have no arrows" end
    if not actor:can_see(target) or actor:distance(target) > combat.RANGE + 0.5 then
      return false, "that is out of range"
    end
    local victim = combat.first_in_line(actor, target.pos)
    if not victim and missile.reaches(world, actor.pos, target.pos) then
      return false, "that cannot be hurt"
    end
    local landing = victim and victim.pos or missile.landing(world, actor.pos, target.pos)
    effects.arrow(world, missile.flight(world, actor.pos, landing), target.pos - actor.pos)
    local is_lost = victim and victim == world.player or world:tile_is(landing, "solid")
    if math.random() < CHANCE_TO_BREAK or is_lost then
      inventory.spend(world, arrows)
    else
      inventory.put_one(world, arrows, landing)
    end
    if not victim then return tell.deed(world, actor, "shoot", ", but something solid stops the arrow.") end
    local is_unaware = actor.backstab and (victim.is_asleep or not victim:can_see(actor))
    combat.wound(world, victim, actor, bow.power * (is_unaware and 2 or 1), is_unaware and "snipe" or "shoot")
  end,
}
