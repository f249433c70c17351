-- The cells that are about to hurt whoever stands there: a blow that is wound up, fire, and poison gas.

local gas = require("lib/gas")
local status = require("lib/status")
local walk = require("lib/walk")

local CLOUD = 150

local hazard = {}

---Bursts a cloud of poison. The rule `statuses` spreads it from then on.
---@param world World
---@param at Pos
function hazard.release_poison(world, at)
  gas.release(world, "poison gas", at, CLOUD)
  gas.spread(world, "poison gas")
end

---Sets the cells that a creature's next blow will strike, or with nil clears them. The amount `peril` counts them.
---@param world World
---@param creature Thing
---@param cells Pos[]?
function hazard.aim(world, creature, cells)
  for _, cell in ipairs(creature.aim or {}) do
    world:set_amount("peril", cell, math.max(world:amount("peril", cell) - 1, 0))
  end
  for _, cell in ipairs(cells or {}) do
    world:set_amount("peril", cell, world:amount("peril", cell) + 1)
  end
  creature.aim = cells
end

---Whether something sets off what is on the floor. A bat flies over it, unless it is dazed.
---@param thing Thing
---@return boolean
function hazard.treads(thing) return thing.hp ~= nil and (not thing:is("bat") or status.has(thing, "dazed")) end

---Whether a cell will catch fire at the start of the next turn.
---@param map World|Me
---@param cell Pos
---@return boolean
function hazard.is_catching(map, cell)
  for _, step in ipairs(map:tile_is(cell, "flammable") and walk.DIRECTIONS or {}) do
    if map:tile_is(cell + step, "flames") then return true end
  end
  return false
end

---How bad a cell is to end the turn in: 0 if it is safe. Thinner gas is a little less bad, which shows the way out.
---@param map World|Me
---@param cell Pos
---@return number
function hazard.at(map, cell)
  if map:amount("peril", cell) > 0 or map:tile_is(cell, "peril") then return 3 end
  if map:tile_is(cell, "flames") or hazard.is_catching(map, cell) then return 2 end
  return math.min(map:amount("poison gas", cell) / CLOUD, 1)
end

---The steps that a creature can take now without treading on a trap.
---@param me Me
---@return Pos[]
function hazard.free_steps(me)
  local taken, steps = {}, {}
  for _, other in ipairs(me:see(nil, 1)) do
    if other.hp then taken[other.pos] = true end
  end
  for _, step in ipairs(walk.DIRECTIONS) do
    local cell = me.pos + step
    local is_open = not (
      me:tile_is(cell, "solid")
      or me:tile_is(pos(cell.x, me.pos.y), "solid")
      or me:tile_is(pos(me.pos.x, cell.y), "solid")
    )
    if is_open and not (taken[cell] or me:tile_is(cell, "trap") or me:tile_is(cell, "puffball")) then
      steps[#steps + 1] = step
    end
  end
  return steps
end

return hazard
