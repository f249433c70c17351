local journey = require("lib/journey")

---@type ActionScript
return {
  run = function(world, actor)
    local depth = journey.depth(world) + 1
    if actor ~= world.player or not world:tile_is(actor.pos, "stairs") then
      return false, "there are no stairs down here"
    end
    if not (world.params.levels or {})[depth] then return false, "these stairs lead nowhere" end
    if world:tile_is(actor.pos, "gate") then
      local key = actor:items("key")[1]
      if not key then return false, "the gate is locked, and the warden has the key" end
      world:remove(key)
      world:set_tile(actor.pos, "stairs")
      world:say("The key turns, and the gate swings open.")
    end
    journey.go(world, depth)
  end,
}
