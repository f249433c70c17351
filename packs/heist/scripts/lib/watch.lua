-- What the watch knows. Suspicion and the alarm are memories, so they fade with no code to fade them.

local shape = require("lib/shape")

local LEAD_TURNS = 30
local THROUGH_DOORS = { costs = { closed_door = 1 } }

local watch = {}

-- The suspicion at which a watchman is sure.
watch.SURE = 12

---The cells that a watchman's lantern reaches: those that he sees, but for walls and curtains.
---@param watchman Thing
---@return Pos[]
function watch.beam(watchman)
  local cells = {}
  for _, cell in
    ipairs(shape.disc(watchman.pos, watchman.sight --[[@as integer]]))
  do
    local is_lit = cell ~= watchman.pos and watchman:can_see(cell) and not watchman:tile_is(cell, "opaque")
    if is_lit then cells[#cells + 1] = cell end
  end
  return cells
end

---It is the time that a memory has left, so it falls by one each turn.
---@param watchman Thing
---@return number
function watch.suspicion(watchman) return watchman:ttl("suspicion", true) or 0 end

---@param watchman Thing
---@return boolean
function watch.is_sure(watchman) return watch.suspicion(watchman) >= watch.SURE end

---Where the burglar was last known to be, while the alarm lasts.
---@param watchman Thing
---@return Pos?
function watch.alarm(watchman) return watchman.shared:recall("alarm")[1] end

---Gives a watchman a place to look into, in place of any other.
---@param watchman Thing
---@param cell Pos
function watch.give_lead(watchman, cell)
  watchman:forget("lead")
  watchman:remember("lead", cell, LEAD_TURNS)
end

---A glimpse adds to his suspicion: the nearer, the more.
---@param watchman Thing
---@param cell Pos
function watch.suspect(watchman, cell)
  watchman:remember("suspicion", true, 9 - watchman:distance(cell), "add")
  watch.give_lead(watchman, cell)
end

---Sends the whole watch to a cell.
---@param world World
---@param cell Pos
function watch.sound_alarm(world, cell)
  for _, watchman in ipairs(world:all("watchman")) do
    watchman.shared:forget("alarm")
    watchman.shared:remember("alarm", cell, world.params.alarm_turns)
    watchman:forget("suspicion")
    watch.give_lead(watchman, cell)
  end
end

---A noise goes round corners and through doors, but not through walls.
---@param world World
---@param cell Pos
---@param reach integer In steps.
function watch.hear(world, cell, reach)
  for _, watchman in ipairs(world:all("watchman")) do
    local way = world:path(cell, watchman, THROUGH_DOORS)
    if way and #way <= reach then watch.give_lead(watchman, cell) end
  end
end

return watch
