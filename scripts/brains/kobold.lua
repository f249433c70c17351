-- The kobold learns. The rule `wary` tells its team of each trap seen sprung, and it plans round those.
-- It loves a fire, and would rather push you onto spikes than strike you.

local behave = require("lib/behave")
local trail = require("lib/trail")
local tricks = require("lib/tricks")
local walk = require("lib/walk")
local wits = require("lib/wits")

---@param me Me
---@return Route
local function wary_route(me) return { avoid = me.shared:recall("traps"), costs = wits.HEEDLESS.costs } end

return ai.brp {
  wits.dodge(),
  tricks.kindle { prey = "player" },
  tricks.tip { prey = "player" },
  tricks.shove { prey = "player", sidestep = 5 },
  behave.attack { prey = "hero" },
  wits.hold_back(),
  {
    "chase",
    targets = function(me) return trail.leads(me, "hero", 20) end,
    run = function(me, lead) return walk.toward(me, lead, wary_route(me)) end,
  },
  { "balk", when = wits.sees_hero, run = act.wait },
  wits.investigate(wary_route),
  { "tinker", run = act.wait },
}
