-- The wolf follows a basic reactive plan: on each decision, the first option that can act does.

local behave = require("lib/behave")

---@param me Me
local function is_hurt(me) return me.hp <= 2 end

---@param me Me
local function is_well(me) return not is_hurt(me) end

---@param me Me
local function has_pack(me) return is_well(me) and me:count("ally") > 0 end

return ai.brp {
  behave.flee { from = "player", when = is_hurt },
  {
    "eat",
    targets = function(me) return me:see("meat", 5) end,
    run = function(me, meat) return me:adjacent(meat) and act.feed(meat) or me:step_toward(meat) end,
  },
  behave.attack { "bite", prey = "player" },
  behave.attack { "snap", prey = "hound" },
  behave.flank { prey = "player", when = has_pack },
  behave.chase { prey = "player", when = is_well },
  behave.search { prey = "player", when = is_well },
  { "lick its wounds", when = is_hurt, run = act.wait },
  { "sniff", when = has_pack, every = 10, run = act.wait },
  behave.follow { "keep with the pack", leader = "wolf", distance = 3, memory = 0 },
  behave.wander { "prowl", avoid = false }, -- Without `avoid`, it would keep off traps.
}
