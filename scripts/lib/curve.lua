-- Response curves, which turn what a creature senses into scores from 0 to 1.

local curve = {}

---@param x number
---@return number
function curve.clamp(x) return math.max(0, math.min(1, x)) end

---A ramp from 0 at `from` to 1 at `to`, and flat beyond them. With `to` below `from`, it falls.
---@param x number
---@param from number
---@param to number
---@return number
function curve.linear(x, from, to)
  if from == to then return x >= to and 1 or 0 end
  return curve.clamp((x - from) / (to - from))
end

---That ramp, bent: slow to start with an exponent above 1, and quick with one below.
---@param x number
---@param from number
---@param to number
---@param exponent number
---@return number
function curve.power(x, from, to, exponent) return curve.linear(x, from, to) ^ exponent end

---That ramp, eased at both ends.
---@param x number
---@param from number
---@param to number
---@return number
function curve.smooth(x, from, to)
  local t = curve.linear(x, from, to)
  return t * t * (3 - 2 * t)
end

---A soft threshold that returns 0.5 at `middle`. With a negative steepness, it falls.
---@param x number
---@param middle number
---@param steepness number
---@return number
function curve.logistic(x, middle, steepness) return 1 / (1 + math.exp(steepness * (middle - x))) end

---A bell curve that returns 1 at `best`, and 0.5 at `width` to either side.
---@param x number
---@param best number
---@param width number
---@return number
function curve.bell(x, best, width) return x == best and 1 or 0.5 ^ (((x - best) / width) ^ 2) end

---Several scores as one. It is their geometric mean, so any 0 makes the result 0.
---@param ... number
---@return number
function curve.all(...)
  local scores, product = { ... }, 1
  for _, score in ipairs(scores) do
    product = product * curve.clamp(score)
  end
  return product ^ (1 / math.max(#scores, 1))
end

---How far away a target is: 0 in the creature's own cell, and 1 at the corner of its sight.
---@param me Me
---@param target Target
---@return number
function curve.farness(me, target)
  local sight = tonumber(me.sight) or 8
  return me:distance(target) / (math.max(sight, 1) * math.sqrt(2))
end

return curve
