-- Flicks an ember from a torch at the first thing in a direction that can burn.

local effects = require("lib/effects")
local fire = require("lib/fire")
local missile = require("lib/missile")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local cell = fire.ember(world, actor.pos, direction)
    if not cell then return false, "nothing within three cells that way will burn" end
    tell.deed(world, actor, "flick", " an ember, and it catches!")
    effects.fly(world, missile.flight(world, actor.pos, cell), "*", "orange", "effects/spark")
    fire.ignite(world, cell)
  end,
}
