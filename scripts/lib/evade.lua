-- Behaviours that keep a creature out of reach.

local desire = require("lib/desire")
local option = require("lib/option")
local selector = require("lib/selector")
local trail = require("lib/trail")
local walk = require("lib/walk")

local evade = {}

---@class FleeSettings: Settings
---@field from? Selector The default is "enemy".
---@field memory? number For how many turns it runs on once the threat is out of sight. The default is 5.

---An option that runs from one threat, and goes on for a while after losing sight of it.
---@param my table From `option.settings`.
---@param step fun(me: Me, threat: Target): Action?
---@return Option
local function flight(my, step)
  ai.check_tag(my.from)
  local bucket = "threat of " .. my[1]
  return option.make(my, {
    -- Only one: when it is cornered, to run from another could be to run at this one.
    targets = function(me)
      local seen, fled = trail.look(me, my.from), me:recall(bucket)[1]
      -- Bystanders do not make it forget a threat that has gone out of sight.
      if fled and not me:can_see(fled.who) then return { option.best(me, my, seen, 1)[1] or fled.at } end
      -- It is in plain sight, and a threat no longer.
      if fled and not table.find(seen, fled.who) then me:forget(bucket) end
      return seen[1] and option.one_of(me, my, seen) or { trail.last(me, my.from, my.memory) }
    end,
    run = function(me, threat)
      if threat ~= walk.cell(threat) then
        me:forget(bucket)
        me:remember(bucket, { who = threat, at = threat.pos }, math.floor(my.memory) + 1)
      end
      return step(me, threat)
    end,
  })
end

---Run for open ground rather than into a dead end. When cornered it cannot act, so put a last stand below it.
---@param given? FleeSettings
---@return Option
function evade.flee(given)
  local my = option.settings("flee", given, { from = "enemy", memory = 5 })
  return flight(my, function(me, threat) return me:step_away(threat, option.route(me, my)) end)
end

---Keep a pillar between itself and the threat, or else flee by a safety map, from all the threats in sight at once.
---It waits where nothing is safer, and cannot act if the threat is beside it then.
---@param given? FleeSettings
---@return Option
function evade.escape(given)
  local my = option.settings("escape", given, { from = "enemy", memory = 5 })
  return flight(my, function(me, threat)
    local threats, route = option.best(me, my, selector.see(me, my.from), math.huge), option.route(me, my)
    table.insert(threats, 1, threat)
    local safety = me:draw("safety", desire.cover(me, threats, route) or desire.safety(me, threats, route))
    -- A threat across water has no way here, but may still shoot.
    if safety[me] == math.huge then return me:step_away(threat, route) end
    return me:step_down(safety) or not me:adjacent(threat) and act.wait() or nil
  end)
end

---@class DistanceSettings: Settings
---@field from? Selector The default is "enemy".
---@field least? number It backs away when nearer than this. The default is 3.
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
      if distance < my.least then return me:step_away(other, option.route(me, my)) end
      return distance > my.most and walk.toward(me, other, option.route(me, my)) or nil
    end,
  })
end

return evade
