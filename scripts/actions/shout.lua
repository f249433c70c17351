-- Wakes those in earshot, and sends them to a cell.

local noise = require("lib/noise")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param about Pos
  run = function(world, actor, about)
    if tell.is_seen(world, actor) then
      tell.deed(world, actor, "shout", " for help!", "warning")
    elseif world.player then
      local bearing = tell.bearing(world.player.pos, actor.pos)
      tell.say(world, ("You hear a %s raise the alarm, to the %s."):format(actor.name, bearing), "warning")
    end
    noise.make(world, actor.pos, 9, about)
  end,
}
