-- The deer weighs fear, hunger and company. The player is none of these, unless the player has hurt it.

local behave = require("lib/behave")
local curve = require("lib/curve")
local wits = require("lib/wits")

local FRIGHT_TURNS = 12

---Passes a score on, and keeps the deer off its food for a while, or it would walk straight back to danger.
---@param me Me
---@param score number
---@return number
local function fright(me, score)
  if score > 0 then me:remember("fright", true, FRIGHT_TURNS) end
  return score
end

return ai.utility {
  stickiness = 0.1,
  behave.flee {
    from = "lynx",
    memory = 3,
    score = function(me, lynx) return fright(me, curve.linear(me:distance(lynx), 7, 2)) end,
  },
  {
    "bolt",
    targets = function(me) return me:recall("grudges") end,
    score = function(me, attacker) return me:can_see(attacker) and fright(me, 1) end,
    run = function(me, attacker) return me:step_away(attacker) end,
  },
  {
    "look back",
    every = 12,
    score = function(me) return me:remembers("fright") and me:distance(me:nearest("lynx")) > 2 and 1.2 end,
    run = act.wait,
  },
  behave.forage {
    "graze",
    food = "moss",
    when = function(me) return not me.refusal end,
    action = function() return act.feed() end,
    score = function(me) return not me:remembers("fright") and 0.6 * curve.linear(me.hunger, 10, 60) end,
  },
  behave.follow {
    "herd",
    leader = "deer",
    distance = 3,
    memory = 0,
    score = function(me) return not me:remembers("fright") and 0.2 end,
  },
  wits.loiter(0.1),
}
