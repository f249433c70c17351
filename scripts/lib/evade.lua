-- Behaviours that keep a creature out of reach.

local option = require("lib/option")
local trail = require("lib/trail")
local walk = require("lib/walk")

local evade = {}

---@class FleeSettings: Settings
---@field from? string A tag: "enemy".
---@field memory? number For how many turns it runs on once the threat is out of sight: 5.

---Run for open ground rather than into a dead end. When cornered it cannot act, so put a last stand below it.
---@param given? FleeSettings
---@return Option
function evade.flee(given)
  local my = option.settings("flee", given, { from = "enemy", memory = 5 })
  ai.check_tag(my.from)
  local bucket = "threat of " .. my[1]
  return option.make(my, {
    -- Only one: when it is cornered, to run from another could be to run at this one.
    targets = function(me)
      local seen, fled = trail.look(me, my.from), me:recall(bucket)[1]
      -- Bystanders do not make it forget a threat that has gone out of sight.
      if fled and not me:can_see(fled.who) then return { option.best(me, my, seen, 1)[1] or fled.at } end
      return seen[1] and option.one_of(me, my, seen) or { trail.last(me, my.from, my.memory) }
    end,
    run = function(me, threat)
      if threat ~= walk.cell(threat) then
        me:forget(bucket)
        me:remember(bucket, { who = threat, at = threat.pos }, math.floor(my.memory) + 1)
      end
      return me:step_away(threat, my.route)
    end,
  })
end

---@class DistanceSettings: Settings
---@field from? string A tag: "enemy".
---@field least? number It backs away when nearer than this: 3.
---@field most? number It closes in when farther than this. Without it, it never does.

---Stay within a band of distances from the nearest. Inside the band it cannot act, so the next option does.
---@param given? DistanceSettings
---@return Option
function evade.keep_distance(given)
  local my = option.settings("keep distance", given, { from = "enemy", least = 3, most = math.huge })
  ai.check_tag(my.from)
  if my.most < my.least then error("`most` is less than `least`", 2) end
  return option.make(my, {
    targets = function(me) return option.one_of(me, my, trail.look(me, my.from)) end,
    run = function(me, other)
      local distance = me:distance(other)
      if distance < my.least then return me:step_away(other, my.route) end
      return distance > my.most and walk.toward(me, other, my.route) or nil
    end,
  })
end

return evade
