-- Fire. It runs through tiles with the tag `flammable`, a cell a turn, and leaves ash.

local combat = require("lib/combat")
local effects = require("lib/effects")
local missile = require("lib/missile")
local noise = require("lib/noise")
local overlay = require("lib/overlay")
local shape = require("lib/shape")
local status = require("lib/status")
local tell = require("lib/tell")
local walk = require("lib/walk")

local FLAME_TURNS = 4
local BURNING_TURNS = 4
local EMBER_RANGE = 3
local SPILL_LENGTH = 3

local fire = {}

---What a creature loses as it catches fire, and in each turn that it burns.
fire.DAMAGE = 2

---One that breathes fire, or is made of stone, does not burn.
---@param thing Thing
---@return boolean
local function can_burn(thing) return thing.hp ~= nil and not (thing.breath or thing:is("stone")) end

---Whether fire would do something new to a creature.
---@param creature Thing
---@return boolean
function fire.would_catch(creature) return can_burn(creature) and not status.shows(creature, "burning") end

---Sets a creature alight.
---@param world World
---@param creature Thing
function fire.scorch(world, creature)
  if not can_burn(creature) then return end
  local was_burning = status.has(creature, "burning")
  if creature.is_asleep then noise.alert(world, creature, creature.pos) end
  status.give(world, creature, "burning", BURNING_TURNS)
  if was_burning then return end
  tell.deed(world, creature, "catch", " fire!", "warning")
  combat.harm(world, creature, creature, fire.DAMAGE, "flames")
end

---Fills an open cell with flames.
---@param world World
---@param cell Pos
function fire.ignite(world, cell)
  if world:tile_is(cell, "flammable") then world:set_tile(cell, "ash") end
  if not overlay.lay(world, cell, "flames", FLAME_TURNS) then return end
  world:after(1, cell, "spread")
  for _, thing in ipairs(world:at(cell)) do
    fire.scorch(world, thing)
  end
end

---The neighbours that flames in a cell would catch.
---@param map World|Me
---@param cell Pos
---@return Pos[]
function fire.fuel_beside(map, cell)
  local fuel = {}
  for _, step in ipairs(walk.DIRECTIONS) do
    local beside = cell + step
    if map:tile_is(beside, "flammable") and missile.reaches(map, cell, beside) then
      fuel[#fuel + 1] = beside
    end
  end
  return fuel
end

---After how many turns each cell would catch from a fire in one, looking no more than `turns` ahead.
---@param map World|Me
---@param start Pos
---@param turns integer
---@return table<Pos, integer>
function fire.foresee(map, start, turns)
  local cells, delays = { start }, { [start] = 0 }
  for _, cell in ipairs(cells) do
    for _, beside in ipairs(delays[cell] < turns and fire.fuel_beside(map, cell) or {}) do
      if not delays[beside] then
        cells[#cells + 1], delays[beside] = beside, delays[cell] + 1
      end
    end
  end
  return delays
end

---The cell that an ember flicked in a direction would light: the first that can burn.
---@param map World|Me
---@param from Pos
---@param direction Pos
---@return Pos?
function fire.ember(map, from, direction)
  for _, cell in ipairs(missile.flight(map, from, from + direction * EMBER_RANGE)) do
    if map:tile_is(cell, "flammable") then return cell end
  end
  return nil
end

---The cells that a brazier's coals cover when it falls in a direction.
---@param map World|Me
---@param brazier Pos
---@param direction Pos
---@return Pos[]
function fire.spill(map, brazier, direction)
  local cells = { brazier }
  for _, cell in ipairs(shape.cone(brazier, brazier + direction, SPILL_LENGTH, 0.85)) do
    if missile.reaches(map, brazier, cell) and not map:tile_is(cell, "solid") then
      cells[#cells + 1] = cell
    end
  end
  return cells
end

---@param world World
---@param brazier Pos
---@param direction Pos
function fire.topple(world, brazier, direction)
  world:set_tile(brazier, "ash")
  local spill = fire.spill(world, brazier, direction)
  effects.wave(world, brazier, spill, "orange")
  for _, cell in ipairs(spill) do
    fire.ignite(world, cell)
  end
end

return fire
