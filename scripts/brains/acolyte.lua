-- The acolyte keeps its hours. By day it tends the braziers near its bed, and by night it lies there and notices nothing
-- but a blow. Whatever interrupts it, it takes up the day's work where it left off.

local behave = require("lib/behave")
local walk = require("lib/walk")
local wits = require("lib/wits")

local DAY, DUSK = 100, 60
local MOST_BRAZIERS = 3

---@param me Me
local function is_night(me) return me.turn % DAY >= DUSK end

---A step that walks up to a cell, and is over on getting beside it.
---@param cell Pos
---@return fun(me: Me): Action|boolean|nil
local function go_to(cell)
  return function(me) return walk.up_to(me, cell, wits.HEEDLESS) end
end

local day = ai.routine(function(step)
  local bed = step("rise", function(me) return me:recall("home")[1] end)
  local braziers = step("count the braziers", function(me) return me:cells("brazier") end)
  for nth = 1, math.min(#braziers, MOST_BRAZIERS) do
    step("go to a brazier", go_to(braziers[nth]))
    for _ = 1, 4 do
      step("tend", act.wait())
    end
  end
  step("go to bed", go_to(bed))
  step("pray", function(me) return is_night(me) or act.wait() end)
  step("doze", function(me) return not is_night(me) or act.wait() end)
end)

---@param me Me
local function is_alarmed(me)
  local is_dozing = me.choice == "keep hours/doze" and wits.health(me) == 1
  return wits.sees_hero(me) and not is_dozing
end

return ai.brp {
  wits.dodge(),
  {
    "raise the alarm",
    when = is_alarmed,
    every = 50,
    run = function(me) return act.shout(me:nearest("hero").pos) end,
  },
  behave.attack { prey = "hero", when = is_alarmed },
  { "keep hours", run = day },
  wits.loiter(),
}
