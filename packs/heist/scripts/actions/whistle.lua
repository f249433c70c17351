local watch = require("lib/watch")

---@type ActionScript
return {
  ---@param cell Pos
  run = function(world, watchman, cell)
    world:say(("The %s blows his whistle!"):format(watchman.name))
    watch.sound_alarm(world, cell)
  end,
}
