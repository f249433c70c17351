-- Food and potions. The stats `heals`, `toughens`, and `gives` with `turns` say what one does.

local combat = require("lib/combat")
local status = require("lib/status")
local tell = require("lib/tell")

---@param world World
---@param item Thing
---@param patient Thing
local function treat(world, item, patient)
  if item.toughens then patient.max_hp = (patient.max_hp or patient.hp) + item.toughens end
  if item.heals then
    local gain = math.max(math.min(item.heals, (patient.max_hp or patient.hp) - patient.hp), 0)
    patient.hp = patient.hp + gain
    tell.deed(world, patient, "gain", (" %g hp."):format(gain), patient:is("hero") and "good" or nil)
  end
  if item.gives then status.give(world, patient, item.gives, item.turns) end
end

---@type Rules
return {
  on_use = treat,

  on_land = function(world, self)
    if not self.splash then return end
    for _, patient in ipairs(combat.splashed(world, self)) do
      treat(world, self, patient)
    end
    world:remove(self)
  end,
}
