-- The snake wanders as the bug does, and loves nobody.

local urges = require("lib/urges")

return ai.utility {
  urges.wander(),
  urges.wander_to_exit(),
}
