-- Lets the player find the key by ear.

local tell = require("lib/tell")

local EVERY = 40

---@type Rules
return {
  on_turn = function(world, self)
    local player = world.player
    if world.turn % EVERY == 0 and player and not player:can_see(self) then
      tell.say(
        world,
        ("Keys jingle, somewhere to the %s."):format(tell.bearing(player.pos, self.pos)),
        "story"
      )
    end
  end,
}
