-- Slams a door on whoever stands in it, who is hurt and knocked back. If that clears the doorway, it is wedged.

local combat = require("lib/combat")
local knock = require("lib/knock")

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local door = actor.pos + direction
    local victim = actor:adjacent(door) and world:tile_is(door, "door") and combat.creature_at(world, door)
    if not victim or victim == actor then return false, "there is nobody in a doorway there" end
    local refusal = knock.refusal(victim)
    if refusal then return false, refusal end
    combat.harm(world, victim, actor, knock.slam_harm(actor, victim), "slam")
    if victim.exists then knock.back(world, victim, actor, "knock") end
    world:perform(actor, act.wedge(direction))
  end,
}
