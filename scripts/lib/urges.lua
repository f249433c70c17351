-- Options for `ai.utility`. Each reads a stat, so one brain makes a different creature of each disposition.

local curve = require("lib/curve")
local selector = require("lib/selector")

local DOOR_MEMORY = 200

local urges = {}

---Walk at random. The stat `wanderlust` sets the score.
---@return Option
function urges.wander()
  return {
    "wander",
    score = function(me) return curve.clamp(0.2 * me.wanderlust) end,
    run = function(me) return me:wander() or act.wait() end,
  }
end

---Walk to a door in sight. The stat `wanderlust_to_exits` sets the score.
---@return Option
function urges.wander_to_exit()
  return {
    "wander to exit",
    targets = function(me)
      -- Without this memory it would step off a door, see it, and step back on, for ever.
      if me:tile_is(me.pos, "door") then me:remember("doors", me.pos, DOOR_MEMORY) end
      return me:cells("door")
    end,
    score = function(me, door)
      if me:remembers("doors", door) then return nil end
      return curve.clamp(me.wanderlust_to_exits - 0.24 - 0.04 * curve.farness(me, door))
    end,
    -- Someone may be standing in it.
    run = function(me, door) return not me.refusal and me:step_toward(door) end,
  }
end

---Keep close to anyone with a tag. The stat `smitten` sets the score.
---@param tag Selector
---@return Option
function urges.infatuation(tag)
  return {
    "infatuation",
    targets = function(me) return selector.see(me, tag) end,
    score = function(me, beloved) return curve.clamp(me.smitten - curve.farness(me, beloved) ^ 4) end,
    run = function(me, beloved) return me:adjacent(beloved) and act.wait() or me:step_toward(beloved) end,
  }
end

return urges
