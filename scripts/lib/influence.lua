-- Influence maps: how strongly some creatures hold each cell. Influence goes by foot, so it does not cross walls.

local selector = require("lib/selector")

local REACH = 6
local KEYS = { reach = true, strength = true, route = true }

local influence = {}

---@class InfluenceSettings
---@field reach? number How many steps from a source its influence has fallen to 0: 6.
---@field strength? number|fun(me: Me, source: any): number? Its influence in its own cell. The default is 1.
---@field route? Route

---The sum of each source's influence, which falls evenly with distance. It is 0 where none reaches.
---@param me Me
---@param sources Selector|Target[]
---@param settings? InfluenceSettings
---@return Field
function influence.map(me, sources, settings)
  settings = settings or {}
  for key in pairs(settings) do
    if not KEYS[key] then error(("influence takes reach, route and strength, but no `%s`"):format(key), 2) end
  end
  local reach, strength = settings.reach or REACH, settings.strength or 1
  if reach <= 0 then error("`reach` must be more than 0", 2) end
  local sum, search = me:field(0), table.clone(settings.route or {}) --[[@as Search]]
  search.limit = reach
  for _, source in ipairs(selector.targets(me, sources)) do
    local peak = type(strength) == "function" and (strength(me, source) or 0) or strength
    sum = sum + (reach - me:distances(source, search):min(reach)) * (peak / reach)
  end
  return sum
end

---The influence of the allies in sight, less that of the enemies. The front line is where it crosses 0.
---@param me Me
---@param settings? InfluenceSettings
---@return Field
function influence.balance(me, settings)
  return influence.map(me, "ally", settings) - influence.map(me, "enemy", settings)
end

return influence
