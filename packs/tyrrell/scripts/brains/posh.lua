-- POSH: drives that are checked all the time, competences that are checked in context, and an action
-- pattern for what always follows. A want lasts until it is met, even if a higher drive interrupts.

local senses = require("lib/senses")
local skills = require("lib/skills")

---A condition that starts to hold when a need passes `start`, and holds until it is down to `stop`.
---@param need string
---@param start number
---@param stop number
---@return Condition
local function wants(need, start, stop)
  return function(me)
    if me[need] > start then me:remember("wants", need) end
    if me[need] <= stop then me:forget("wants", need) end
    return me:remembers("wants", need)
  end
end

local woo = ai.sequence { { "court", run = skills.court }, { "mate", run = skills.mate } }

return ai.drives {
  { "escape", when = senses.threatened, run = skills.escape },
  { "leave bog", run = skills.leave_bog },
  {
    "rest",
    when = senses.late,
    run = ai.brp { { "sleep", run = skills.sleep }, { "go home", run = skills.go_home } },
  },
  {
    "water",
    when = wants("thirst", 0.6, 0.1),
    run = ai.brp { { "drink", run = skills.drink }, { "seek", run = skills.seek_water } },
  },
  {
    "food",
    when = wants("hunger", 0.6, 0.2),
    run = ai.brp { { "eat", run = skills.eat }, { "seek", run = skills.seek_food } },
  },
  { "groom", when = wants("dirt", 0.4, 0.1), run = skills.groom },
  { "breed", run = ai.brp { { "woo", run = woo }, { "approach", run = skills.approach } } },
  { "roam", run = skills.roam },
}
