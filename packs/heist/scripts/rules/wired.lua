local watch = require("lib/watch")

---@type Rules
return {
  on_taken = function(world, self)
    world:say { "A bell rings through the whole museum!", color = "red" }
    watch.sound_alarm(world, self.pos)
  end,
}
