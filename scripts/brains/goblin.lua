-- The goblin fights only beside someone bigger. Alone, it runs to a camp, wakes it, and leads it back.
-- It wedges doors behind it on the way, and starts any fire that it can.

local behave = require("lib/behave")
local tricks = require("lib/tricks")
local walk = require("lib/walk")
local wits = require("lib/wits")

local ERRAND_TURNS = 80

---@param me Me
---@return boolean
local function has_backing(me)
  for _, brute in ipairs(me:see("brute")) do
    if not brute.is_asleep then return true end
  end
  return false
end

---@param me Me
---@param camp Pos
---@return number
local function steps_to(me, camp)
  local path = me:path(camp, wits.HEEDLESS)
  return path and #path or math.huge
end

---The nearest big friend in sight, or else the nearest camp that has not been found empty.
---@param me Me
---@return Target?
local function help(me)
  local friend, nearest = me:nearest("brute"), nil
  for _, camp in ipairs(friend and {} or me.shared:recall("camps")) do
    if me:can_see(camp) then
      me.shared:forget("camps", camp)
    elseif not nearest or steps_to(me, camp) < steps_to(me, nearest) then
      nearest = camp
    end
  end
  return friend or nearest
end

---Where it last saw an intruder, while that is still news.
---@param me Me
---@return Pos[]
local function news(me)
  local hero = me:nearest("hero")
  if hero then
    me:forget("intruder")
    me:remember("intruder", hero.pos, ERRAND_TURNS)
  end
  return me:recall("intruder")
end

local fetch_help = ai.sequence {
  {
    "run to the camp",
    run = function(me)
      local friend = help(me)
      return friend and walk.toward(me, friend, wits.HEEDLESS)
    end,
    done = function(me) return me:count("brute", 2) > 0 end,
  },
  {
    "raise the alarm",
    run = function(me)
      me:remember("has shouted", true, ERRAND_TURNS)
      return act.shout(me:recall("intruder")[1])
    end,
  },
  {
    "lead them back",
    run = function(me)
      local intruder = me:recall("intruder")[1]
      if me:distance(intruder) < 3 then me:forget("intruder") end
      return walk.toward(me, intruder, wits.HEEDLESS)
    end,
    done = function(me) return not me:remembers("intruder") end,
  },
}

return ai.brp {
  wits.dodge(),
  tricks.kindle { prey = "player" },
  tricks.tip { prey = "player" },
  {
    "gang up",
    when = function(me) return wits.sees_hero(me) and has_backing(me) end,
    run = wits.brawl(wits.HEEDLESS),
  },
  tricks.wedge { from = "hero", when = function(me) return not me:remembers("has shouted") end },
  { "fetch help", when = function(me) return news(me)[1] end, run = fetch_help },
  behave.escape { from = "hero" },
  behave.attack { prey = "hero" },
  wits.loiter(),
}
