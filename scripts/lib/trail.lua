-- Where a creature last saw something. Every behaviour looks through this, so whichever of them wins a
-- decision, the others know where the quarry went.

local LIFETIME = 200

local trail = {}

---What is in sight with a tag, nearest first. It remembers where the nearest stands.
---@param me Me
---@param tag string
---@return Thing[]
function trail.look(me, tag)
  local seen = me:see(tag)
  if seen[1] then
    me:forget("last saw " .. tag)
    me:remember("last saw " .. tag, seen[1].pos, LIFETIME)
    me:forget("looked for " .. tag)
  end
  return seen
end

---Where it last saw one, unless that was more than so many turns ago.
---@param me Me
---@param tag string
---@param turns number
---@return Pos?
function trail.last(me, tag, turns)
  local cell = me:recall("last saw " .. tag)[1]
  return cell and LIFETIME - me:ttl("last saw " .. tag, cell) <= turns and cell or nil
end

---Notes that it has been to a cell since it lost sight of them.
---@param me Me
---@param tag string
---@param cell Pos
function trail.check(me, tag, cell) me:remember("looked for " .. tag, cell, LIFETIME) end

---@param me Me
---@param tag string
---@return Pos[]
function trail.checked(me, tag) return me:recall("looked for " .. tag) end

---Those in sight, or else the cell where it last saw one, until it has stood there.
---@param me Me
---@param tag string
---@param turns number
---@return Target[]
function trail.leads(me, tag, turns)
  local seen = trail.look(me, tag)
  local cell = not seen[1] and trail.last(me, tag, turns)
  if not cell then return seen end
  if me.pos == cell then trail.check(me, tag, cell) end
  return me:remembers("looked for " .. tag, cell) and {} or { cell }
end

return trail
