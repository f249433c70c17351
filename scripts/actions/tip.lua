-- Pushes a brazier over, which spills fire on its far side.

local fire = require("lib/fire")
local noise = require("lib/noise")
local tell = require("lib/tell")

local CRASH = 5

---@type ActionScript
return {
  ---@param direction Pos
  run = function(world, actor, direction)
    local brazier = actor.pos + direction
    if not (actor:adjacent(brazier) and world:tile_is(brazier, "brazier")) then
      return false, "there is no brazier there"
    end
    tell.deed(world, actor, "tip", " the brazier over!", "warning")
    fire.topple(world, brazier, direction)
    noise.make(world, brazier, CRASH)
  end,
}
