-- Looks like floor until the player spots it, or steps on it.

local tell = require("lib/tell")
local trap = require("rules/trap")

---@param world World
---@param cell Pos
local function reveal(world, cell) world:set_tile(cell, math.random() < 0.5 and "spike_trap" or "gong_trap") end

---@type Rules
return {
  on_spot = function(world, cell)
    reveal(world, cell)
    tell.say(world, "You spot a trap.", "warning")
  end,

  on_enter = function(world, cell, mover)
    if mover ~= world.player then return end
    reveal(world, cell)
    trap.on_enter(world, cell, mover)
  end,
}
