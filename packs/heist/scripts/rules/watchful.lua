-- A watchman faces the way that he walks, grows suspicious of what he glimpses, and hurries when he is roused.

local watch = require("lib/watch")

---@type Rules
return {
  -- He knows the museum as it was when his shift began.
  on_spawn = function(world, self) world:reveal(self) end,

  on_move = function(_, self, from) self.facing = self.pos - from end,

  ---@param burglar Thing
  on_glimpse = function(world, self, burglar)
    if watch.alarm(self) then return watch.sound_alarm(world, burglar.pos) end
    if watch.suspicion(self) == 0 then world:say(("The %s peers into the gloom."):format(self.name)) end
    watch.suspect(self, burglar.pos)
  end,

  on_turn_end = function(_, self)
    if watch.alarm(self) then
      self.mood, self.color, self.speed = "hunting", "red", 90
    elseif self:remembers("lead") then
      self.mood, self.color, self.speed = "curious", "yellow", 75
    else
      self.mood, self.color, self.speed = nil, nil, nil -- as in the YAML
    end
  end,
}
