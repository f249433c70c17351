-- Strikes a wedged door for as much as the stat `might`, or else `attack`.

local noise = require("lib/noise")
local tell = require("lib/tell")

local DIN = 6

---@type ActionScript
return {
  ---@param door Pos
  run = function(world, actor, door)
    if not (actor:adjacent(door) and world:tile_is(door, "wedged_door")) then
      return false, "there is no wedged door there"
    end
    local blow = math.max(actor.might or actor.attack or 1, 1)
    local left = math.max(world:amount("wedge", door) - blow, 0)
    world:set_amount("wedge", door, left)
    if left == 0 then world:set_tile(door, "splinters") end
    if tell.is_seen(world, door) then
      local blows = math.ceil(left / blow)
      local fate = left == 0 and " the door, and it bursts!"
        or (" the door. %d more will break it."):format(blows)
      world:say(tell.sentence(world, actor, "batter", fate))
    end
    if actor:is("hero") then noise.make(world, actor.pos, DIN) end
  end,
}
