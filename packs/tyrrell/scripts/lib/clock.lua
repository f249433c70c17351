local clock = { DAY = 160, NIGHT = 40 }

---The turns of daylight left, which is 0 or less at night.
---@param turn integer
---@return integer
function clock.light_left(turn) return clock.DAY - clock.NIGHT - turn % clock.DAY end

---@param turn integer
---@return boolean
function clock.is_night(turn) return clock.light_left(turn) <= 0 end

return clock
