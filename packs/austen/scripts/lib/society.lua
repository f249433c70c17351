-- What the brains and the actions agree on.

local society = {}

---Whether two people are in each other's company.
---@param me Me
---@param other Thing|false
---@return boolean
function society.is_with(me, other) return other and me:distance(other) < 3 end

---@param person Thing
---@return boolean
function society.is_free(person) return not (person.fiance or person.spouse) end

---Whether someone is free, and not known to the village for jilting.
---@param me Me
---@param other Thing
---@return boolean
function society.is_eligible(me, other)
  return society.is_free(other) and not me.shared:remembers("scandals", other)
end

---How much one person likes another, from 0 to 1. The same line gives each of them a different taste.
---@param me Me
---@param other Thing
---@return number
function society.regard(me, other) return me.prudence * other.fortune + (1 - me.prudence) * other.charm end

---@param a Thing
---@param b Thing
function society.engage(a, b)
  a.fiance, b.fiance = b, a
  a.color, b.color = "yellow", "yellow"
end

return society
