-- Shuts a door and wedges it, or slams it on a foe.
-- The wedger's team remembers how to open it, and others must batter it down.

local combat = require("lib/combat")
local knock = require("lib/knock")
local tell = require("lib/tell")

local STRENGTH = 15

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local door = actor.pos + direction
    if world:tile_is(door, "wedged_door") then return false, "that door is wedged already" end
    local blocker = world:tile_is(door, "door") and combat.creature_at(world, door)
    if blocker and blocker:is("enemy") and not knock.refusal(blocker) then
      return world:perform(actor, act.slam(direction))
    end
    if not (actor:adjacent(door) and world:tile_is(door, "closed_door")) then
      local is_closed, reason = world:perform(actor, act.close(direction))
      if not is_closed then return false, reason end
    end
    world:set_tile(door, "wedged_door")
    world:set_amount("wedge", door, STRENGTH)
    world:set_amount("wedged by", door, actor.id)
    if actor.team then actor.shared:remember("wedged", { door = door, by = actor.id }) end
    if tell.is_seen(world, door) then world:say(tell.sentence(world, actor, "wedge", " the door shut.")) end
  end,
}
