-- The bug wanders from room to room until it sees the player, whom it adores.

local urges = require("lib/urges")

return ai.utility {
  urges.wander(),
  urges.wander_to_exit(),
  urges.infatuation("player"),
}
