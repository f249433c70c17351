---@type Rules
return {
  on_hurt = function(world, self)
    if self.hp <= 0 then world:remove(self) end
  end,
}
