-- Every skill is weighed at once, so a pressing need can outbid a distant fox, and a near mate a mild thirst.

local curve = require("lib/curve")
local senses = require("lib/senses")
local skills = require("lib/skills")

---@param me Me
local function weariness(me) return 0.9 * curve.linear(senses.time_to_spare(me), 10, 0) end

return ai.utility {
  stickiness = 0.05,
  {
    "escape",
    score = function(me) return 1.2 * curve.linear(senses.fox_distance(me), 7, 2) end,
    run = skills.escape,
  },
  { "leave bog", score = 1, run = skills.leave_bog },
  { "sleep", score = weariness, run = skills.sleep },
  { "go home", score = weariness, run = skills.go_home },
  { "drink", score = function(me) return curve.linear(me.thirst, 0.05, 0.6) end, run = skills.drink },
  { "eat", score = function(me) return curve.linear(me.hunger, 0.1, 0.6) end, run = skills.eat },
  { "seek water", score = function(me) return me.thirst ^ 3 end, run = skills.seek_water },
  { "seek food", score = function(me) return me.hunger ^ 3 end, run = skills.seek_food },
  { "groom", score = function(me) return curve.linear(me.dirt, 0.2, 0.6) end, run = skills.groom },
  { "mate", score = 0.7, run = skills.mate },
  { "court", score = 0.6, run = skills.court },
  { "approach", score = 0.45, run = skills.approach },
  { "roam", score = 0.15, run = skills.roam },
}
