-- Gas that spreads and thins out. Each gas is an amount, so a brain smells it with `me:amount(name)`.
--
-- Only the cells that hold gas are visited. Walls and closed doors keep it in, and it crosses `low` tiles.

local missile = require("lib/missile")
local walk = require("lib/walk")

local gas = {}

---@class GasSettings
---@field spread? number The share that a cell gives to its four neighbours in a turn. The default is 0.8.
---@field fade? number The share that is lost in a turn. The default is 0.05.
---@field least? number A cell with less than this is clear. The default is 1.

---@param world World
---@param name string
---@return string
local function key(world, name) return "gas " .. name .. " " .. world.level end

---The cells of this level that hold a gas.
---@param world World
---@param name string
---@return Pos[]
function gas.cells(world, name) return world.vars[key(world, name)] or {} end

---Adds gas to a cell, unless a wall fills it.
---@param world World
---@param name string
---@param at Pos
---@param amount number
function gas.release(world, name, at, amount)
  if amount <= 0 or missile.stops(world, at) then return end
  local before = world:amount(name, at)
  world:set_amount(name, at, before + amount)
  if before > 0 then return end
  local cells = gas.cells(world, name)
  table.insert(cells, at)
  world.vars[key(world, name)] = cells
end

---Moves a gas on by one turn. Call it from a game's or a level's `on_turn`.
---@param world World
---@param name string
---@param settings? GasSettings
---@return Pos[] cells Those that hold it now.
function gas.spread(world, name, settings)
  local before = gas.cells(world, name)
  if not before[1] then return before end
  settings = settings or {}
  local share, kept, least = (settings.spread or 0.8) / 4, 1 - (settings.fade or 0.05), settings.least or 1

  local reached, amounts = {}, {}
  local function add(cell, amount)
    if not amounts[cell] then reached[#reached + 1] = cell end
    amounts[cell] = (amounts[cell] or 0) + amount
  end
  for _, cell in ipairs(before) do
    local amount = world:amount(name, cell) * kept
    local left = amount
    for straight = 1, 4 do
      local beside = cell + walk.DIRECTIONS[straight]
      if not missile.stops(world, beside) then
        add(beside, amount * share)
        left = left - amount * share
      end
    end
    add(cell, left)
  end

  local after = {}
  for _, cell in ipairs(reached) do
    local is_held = amounts[cell] > 0 and amounts[cell] >= least and not missile.stops(world, cell)
    world:set_amount(name, cell, is_held and amounts[cell] or 0)
    if is_held then after[#after + 1] = cell end
  end
  world.vars[key(world, name)] = after[1] and after or nil
  return after
end

return gas
