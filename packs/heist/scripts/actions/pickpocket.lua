local watch = require("lib/watch")

---@type ActionScript
return {
  ---@param mark Thing
  run = function(world, burglar, mark)
    local key = mark:items("key")[1]
    if not burglar:adjacent(mark) then return false, "he is too far away" end
    if not key then return false, "his belt is empty" end
    if watch.suspicion(mark) > 0 then return false, "he is on his guard" end
    world:give(burglar, key)
    world:say(("You lift the %s from his belt."):format(key.name))
  end,
}
