-- The haul, the coins, and how near the watch is to raising the alarm.

local watch = require("lib/watch")

---@param world World
---@param ui Ui
local function draw_watch(world, ui)
  local suspicion, alarm_turns = 0, 0
  for _, watchman in ipairs(world:all("watchman")) do
    local alarm = watch.alarm(watchman)
    suspicion = math.max(suspicion, watch.suspicion(watchman))
    alarm_turns = alarm and watchman.shared:ttl("alarm", alarm) or alarm_turns
  end
  if alarm_turns > 0 then
    ui:bar("alarm", alarm_turns, world.params.alarm_turns, "red")
  else
    ui:bar("suspicion", math.min(suspicion, watch.SURE), watch.SURE, "yellow")
  end
end

---@type View
return function(world, ui)
  draw_watch(world, ui)
  local burglar = world.player
  if not burglar then return end
  ui:status { "haul ", { burglar.haul, color = "lime" } }
  ui:status { "coins ", { burglar.coins, color = "gold" } }
end
