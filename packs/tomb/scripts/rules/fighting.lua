---@type Rules
return {
  on_bump = function(_, self, mover) return mover:is("ally") and act.swap(self) or act.strike(self) end,
  on_slain = function(world, self)
    if self == world.player then return world:finish("dead") end
    if self.remains then world:spawn(self.remains, self.pos) end
    world:remove(self)
  end,
}
