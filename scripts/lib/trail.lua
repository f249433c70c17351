-- Where a creature last saw something. Every behaviour looks through this, so whichever of them wins a
-- decision, the others know where the quarry went.

local selector = require("lib/selector")

local LIFETIME = 200

local trail = {}

---@param me Me
---@param name string From `selector.name`.
local function drop(me, name)
  me:forget("last saw " .. name)
  me:forget("which " .. name)
  me:forget("since seeing " .. name)
end

---Remembers where one with a tag stands. A behaviour that acts on a farther one than the nearest calls this.
---@param me Me
---@param tag Selector
---@param target any A handle. A cell is no sighting, and changes nothing.
function trail.mark(me, tag, target)
  if type(target) ~= "userdata" then return end
  local name = selector.name(tag)
  drop(me, name)
  me:remember("last saw " .. name, target.pos, LIFETIME)
  me:remember("which " .. name, target, LIFETIME)
end

---What is in sight with a tag, nearest first. It remembers where the nearest stands.
---The trail ends if the one who left it is in sight and no longer has the tag, as after a truce.
---@param me Me
---@param tag Selector
---@return Thing[]
function trail.look(me, tag)
  local seen = selector.see(me, tag)
  if seen[1] then
    trail.mark(me, tag, seen[1])
  else
    local name = selector.name(tag)
    local quarry = me:recall("which " .. name)[1]
    if quarry and me:can_see(quarry) then drop(me, name) end
  end
  return seen
end

---Where it last saw one, unless that was more than so many turns ago.
---@param me Me
---@param tag Selector
---@param turns number
---@return Pos?
function trail.last(me, tag, turns)
  local bucket = "last saw " .. selector.name(tag)
  local cell = me:recall(bucket)[1]
  return cell and LIFETIME - me:ttl(bucket, cell) <= turns and cell or nil
end

---How far it has got with a trail. A new sighting wipes this.
---@class Progress
---@field has_arrived? boolean Whether it has stood where the trail ends.
---@field unsearched? Pos[] The cells around there that it has yet to see.

---@param me Me
---@param tag Selector
---@return Progress
function trail.progress(me, tag) return me:recall("since seeing " .. selector.name(tag))[1] or {} end

---@param me Me
---@param tag Selector
---@param progress Progress
function trail.keep(me, tag, progress)
  me:forget("since seeing " .. selector.name(tag))
  me:remember("since seeing " .. selector.name(tag), progress, LIFETIME)
end

---Those in sight, or else the cell where it last saw one, until it has stood there.
---@param me Me
---@param tag Selector
---@param turns number
---@return Target[]
function trail.leads(me, tag, turns)
  local seen = trail.look(me, tag)
  local cell = not seen[1] and trail.last(me, tag, turns)
  if not cell then return seen end
  local progress = trail.progress(me, tag)
  if me.pos == cell and not progress.has_arrived then
    progress.has_arrived = true
    trail.keep(me, tag, progress)
  end
  return progress.has_arrived and {} or { cell }
end

return trail
