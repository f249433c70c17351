local watch = require("lib/watch")

---@type ActionScript
return {
  ---@param cell Pos
  run = function(world, watchman, cell)
    world:say { "The ", watchman.name, " blows his whistle!", color = "red" }
    watch.sound_alarm(world, cell)
  end,
}
