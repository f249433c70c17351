-- Lobs one of a carried item at a cell, over any creature in between. The tile hears `struck`, and the item `land`.

local combat = require("lib/combat")
local effects = require("lib/effects")
local inventory = require("lib/inventory")
local missile = require("lib/missile")
local noise = require("lib/noise")
local tell = require("lib/tell")

---@type ActionScript
return {
  ---@param item Thing
  ---@param cell Pos
  run = function(world, actor, item, cell)
    if item.holder ~= actor then return false, "you are not carrying that" end
    if not actor:can_see(cell) or actor:distance(cell) > combat.RANGE + 0.5 then
      return false, "that is out of range"
    end
    local landing = missile.landing(world, actor.pos, cell)
    if not world:path(actor, landing) then return false, "it cannot land there" end
    tell.deed(world, actor, "throw", item:is("gold") and " a coin." or " the " .. item.name .. ".")
    effects.fly(world, missile.flight(world, actor.pos, landing), item.glyph, item.color, item.sprite)
    if item.splash then
      effects.wave(world, landing, missile.splash(world, landing, item.splash), item.color)
    end
    local thrown = inventory.put_one(world, item, landing)
    noise.make(world, landing, thrown.clatter or 3)
    world:emit(landing, "struck", actor)
    world:emit(thrown, "land", actor)
  end,
}
