-- The burglar takes what it steps on, and boards creak under it.

local watch = require("lib/watch")

---@type Rules
return {
  on_move = function(world, self)
    if world:tile_is(self.pos, "boards") then
      world:say("A board creaks.")
      watch.hear(world, self.pos, 7)
    end
    for _, item in ipairs(world:at(self.pos)) do
      if item:is("key") or item:is("valuable") then
        world:give(self, item)
        self.haul = self.haul + (item.worth or 0)
        world:say { "You take the ", { item.name, color = item.color }, "." }
        world:emit(item, "taken")
      end
    end
  end,
}
