-- Tells the hound to stay, or to come. Others hear it too.

local noise = require("lib/noise")

---@type ActionScript
return {
  run = function(world, actor)
    local hound = world:all("hound")[1]
    if hound then hound.is_staying = not hound.is_staying end
    world:say(
      not hound and "You whistle, but no hound comes."
        or hound.is_staying and "You whistle: stay."
        or "You whistle: come."
    )
    noise.make(world, actor.pos, 4)
  end,
}
