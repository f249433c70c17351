local hull = require("lib/hull")

---@type Rules
return {
  on_start = function(world, self)
    hull.face(self, self.facing)
    if not world.params.fog then self.sight = "all" end
    if self == world.player then self.color = "yellow" end
    for _, headquarters in ipairs(world:all("headquarters")) do
      self[headquarters.team == self.team and "home" or "goal"] = headquarters.pos
    end
  end,

  on_turn_end = function(_, self)
    if self.reload > 0 then self.reload = self.reload - 1 end
  end,

  on_hit = function(world, self)
    self.hp = self.hp - 1
    if self.hp > 0 then return end
    world:say(("A %s is destroyed."):format(self.name))
    world:emit(self, "loss")
    world:remove(self)
  end,
}
