-- One flat reactive plan: the first step that can run does. It keeps no state, so it finishes a drink only
-- because drinking ranks above going to look for anything else.

local senses = require("lib/senses")
local skills = require("lib/skills")

return ai.brp {
  { "escape", when = senses.threatened, run = skills.escape },
  { "leave bog", run = skills.leave_bog },
  { "sleep", when = senses.late, run = skills.sleep },
  { "go home", when = senses.late, run = skills.go_home },
  { "drink", when = function(me) return me.thirst > 0.1 end, run = skills.drink },
  { "eat", when = function(me) return me.hunger > 0.2 end, run = skills.eat },
  { "seek water", when = function(me) return me.thirst > 0.6 end, run = skills.seek_water },
  { "seek food", when = function(me) return me.hunger > 0.6 end, run = skills.seek_food },
  { "groom", when = function(me) return me.dirt > 0.4 end, run = skills.groom },
  { "mate", run = skills.mate },
  { "court", run = skills.court },
  { "approach", run = skills.approach },
  { "roam", run = skills.roam },
}
