-- Picks up loot by walking over it.

---@type Rules
return {
  on_move = function(world, self)
    if world:at(self.pos, "loot")[1] then world:perform(self, act.take()) end
  end,
}
