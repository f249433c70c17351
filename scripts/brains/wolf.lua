-- The wolf follows a basic reactive plan: on each decision, the first option that can act does.

local behave = require("lib/behave")

local function is_hurt(me) return me.hp <= 2 end
local function is_well(me) return not is_hurt(me) end

return ai.brp {
  behave.flee { "flee", from = "player", when = is_hurt },
  behave.attack { "bite", prey = "player" },
  behave.chase { "chase", prey = "player", when = is_well },
  behave.search { "search", prey = "player", when = is_well },
  behave.wander { "prowl" },
}
