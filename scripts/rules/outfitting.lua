-- A game rule that readies each creature as it appears: its greatest hp, its kit, and whether it sleeps.

local inventory = require("lib/inventory")
local noise = require("lib/noise")

---@type Rules
return {
  on_spawn = function(world, thing)
    if not (thing.exists and thing.hp) then return end
    local is_player = thing == world.player
    if is_player then thing.hp = world.params.hp end
    if is_player or not thing.max_hp then thing.max_hp = thing.hp end
    for _, kind in ipairs(is_player and world.params.kit or thing.kit or {}) do
      inventory.add(world, thing, assert(world:spawn(kind, thing.pos)))
    end
    if thing.sleepy and math.random() < thing.sleepy then noise.lull(thing) end
    -- So that goblins know where to run.
    if thing:is("brute") then thing.shared:remember("camps", thing.pos) end
  end,

  on_remove = function(_, thing)
    for _, item in ipairs(thing:items("gear")) do
      inventory.set_worn(thing, item, false)
    end
  end,
}
