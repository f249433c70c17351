-- Marks the cells that `unleash` will strike: a sweep of the neighbours, or a cone as long as the stat `breath`.

local hazard = require("lib/hazard")
local missile = require("lib/missile")
local shape = require("lib/shape")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param toward Pos
  run = function(world, actor, toward)
    if actor.aim then return false, "it is wound up already" end
    local aim = {}
    for _, cell in ipairs(shape.cone(actor.pos, toward, actor.breath or 1, actor.breath and 0.96 or 0.7)) do
      local is_exposed = actor:can_see(cell) and missile.reaches(world, actor.pos, cell)
      if is_exposed and not world:tile_is(cell, "solid") then aim[#aim + 1] = cell end
    end
    hazard.aim(world, actor, aim)
    if actor.breath then return tell.deed(world, actor, "draw", " a deep breath!", "warning") end
    tell.deed(world, actor, "raise", " its club!", "warning")
  end,
}
