-- The spider weaves round its home and waits. It ignores what it sees, and trusts what its webs tell it.

local behave = require("lib/behave")
local wits = require("lib/wits")

local ENOUGH_WEBS = 9
local OVER_WEBS = { costs = { web = 1 } }

---@param me Me
local function home(me) return me:recall("home")[1] end

local weave = ai.sequence {
  {
    "pick a spot",
    run = function(me)
      return me:distance(home(me)) > 3 and me:step_toward(home(me), OVER_WEBS) or me:wander()
    end,
    done = function(me) return me:tile_is(me.pos, "floor") and me:distance(home(me)) <= 4 end,
  },
  { "spin", run = function() return act.spin() end },
  { "move on", run = function(me) return me:wander() end },
}

return ai.brp {
  behave.attack { "bite", prey = "enemy" },
  { "pounce", run = ai.brp { wits.investigate(OVER_WEBS) } },
  {
    "weave",
    run = function(me) return #me:cells("web") < ENOUGH_WEBS and weave(me) or act.wait() end,
  },
}
