-- Desire maps: a distance map for each thing that a creature wants or fears, weighted and added up.
-- It rolls downhill on the sum, so one step can serve several goals.

local option = require("lib/option")
local selector = require("lib/selector")

local WANT_KEYS = { true, weight = true, reach = true }
-- Above 1, a far place of safety is better than a near corner.
local DARING = 1.2

local desire = {}

---A safety map: it leads away from threats, and past them where that reaches a much farther refuge.
---@param me Me
---@param threats Target[]
---@param route? Route
---@return Field
function desire.safety(me, threats, route) return (me:distances(threats, route) * -DARING):relax() end

---It is 0 where a field is above 0, and out of reach elsewhere.
---@param field Field
---@return Field
local function only_where(field) return 0 / field:max(0) end

---Keeps the cells behind obstacles. Two ways from the threat meet there, so two neighbours are no farther from it:
---opposite ones, or two with the corner of a wall between them.
---@param me Me
---@param threat Target
---@param route Route
---@return Field
local function behind_pillars(me, threat, route)
  -- This `extra` makes all ground cost the same, or a bog would pass for a pillar.
  local walk = me:distances(threat, { costs = route.costs, extra = -1e6 })
  local walls = only_where(walk:min(2e6) - 1e6)
  local beside = { [-1] = walk:shift(pos(-1, 0)), [1] = walk:shift(pos(1, 0)) }
  local over = { [-1] = walk:shift(pos(0, -1)), [1] = walk:shift(pos(0, 1)) }
  local both_ways = beside[-1]:max(beside[1]):min(over[-1]:max(over[1]))
  for x = -1, 1, 2 do
    for y = -1, 1, 2 do
      both_ways = both_ways:min(beside[x]:max(over[y]) + walls:shift(pos(x, y)))
    end
  end
  return only_where(walk - both_ways + 1e-9)
end

---A safety map whose only refuges are the far sides of pillars and loops, where one threat cannot corner it.
---It is nil unless the creature would reach one of them first.
---@param me Me
---@param threats Target[] The one to circle is the first.
---@param route? Route
---@return Field?
function desire.cover(me, threats, route)
  local distance, first = me:distances(threats, route), table.clone(route or {})
  local is_first = only_where(distance - me:distances(me, route))
  first.extra = is_first + me:field(first.extra or 0)
  local cover = (distance * -DARING + is_first + behind_pillars(me, threats[1], first)):relax(first)
  return cover[me] < math.huge and cover or nil
end

---@class Want
---@field [1] Selector|Target[] What it is about.
---@field weight? number|fun(me: Me): number? How much it wants the target. The default is 1. A weight below 0 is a fear.
---@field reach? number It cares only while the nearest is at most this far by foot.

---@param wants Want[]
local function check(wants)
  for nth, want in ipairs(wants) do
    if type(want) ~= "table" or not want[1] then
      error(('want %d should be like `{ "gold", weight = 2 }`'):format(nth), 3)
    end
    for key in pairs(want) do
      if not WANT_KEYS[key] then error(("a want has `weight` and `reach`, but no `%s`"):format(key), 3) end
    end
    if type(want[1]) ~= "table" then
      ai.check_tag(want[1] --[[@as Selector]])
    end
  end
end

---The weighted sum, on which lower is better. It is nil if nothing that it cares about is within reach.
---@param me Me
---@param wants Want[]
---@param route? Route
---@return Field?
function desire.map(me, wants, route)
  check(wants)
  local sum = nil
  for _, want in ipairs(wants) do
    local weight = want.weight or 1
    if type(weight) == "function" then weight = weight(me) or 0 end
    local targets = weight ~= 0 and selector.targets(me, want[1]) or {}
    local distance = targets[1] and me:distances(targets, route)
    if distance and distance[me] < math.huge and distance[me] <= (want.reach or math.huge) then
      local map = weight > 0 and distance or desire.safety(me, targets, route)
      sum = map * math.abs(weight) + (sum or 0)
    end
  end
  return sum
end

---@class DesireSettings: Settings
---@field wants Want[]

---Step down a desire map. Where no neighbour is better it cannot act, so the next option does.
---@param given DesireSettings
---@return Option
function desire.pursue(given)
  local my = option.settings("desire", given, { wants = {} })
  if not my.wants[1] then error('`desire` needs `wants`, such as `{ { "gold", weight = 2 } }`', 2) end
  check(my.wants)
  return option.make(my, {
    run = function(me)
      local map = me:draw("desire", desire.map(me, my.wants, option.route(me, my)))
      return map and me:step_down(map)
    end,
  })
end

return desire
