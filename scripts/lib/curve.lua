-- Response curves, which turn what a creature senses into scores from 0 to 1.

local curve = {}

---@param x number
---@return number
function curve.clamp(x) return math.max(0, math.min(1, x)) end

---How far off a target is: 0 in the creature's own cell, and 1 at the corner of its sight.
---@param me Me
---@param target Target
---@return number
function curve.farness(me, target)
  local sight = tonumber(me.sight) or 8
  return me:distance(target) / (math.max(sight, 1) * math.sqrt(2))
end

return curve
