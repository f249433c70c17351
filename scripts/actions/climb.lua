local journey = require("lib/journey")

---@type ActionScript
return {
  run = function(world, actor)
    if actor ~= world.player or not world:tile_is(actor.pos, "upstairs") then
      return false, "there are no stairs up here"
    end
    if journey.depth(world) > 1 then return journey.go(world, journey.depth(world) - 1) end
    if not actor:items("egg")[1] then return false, "you will not go home without the wyrm's egg" end
    world:emit(actor, "escape")
  end,
}
