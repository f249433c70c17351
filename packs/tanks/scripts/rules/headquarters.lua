---@type Rules
return {
  on_hit = function(world, self)
    world:say(("The %s falls."):format(self.name))
    world:emit(self, "loss")
    world:remove(self)
  end,
}
