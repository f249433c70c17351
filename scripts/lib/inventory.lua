-- Carrying, stacking and wearing, for the player and for creatures alike.

local inventory = {}

---Keeps the stat `label`, which lists show beside an item's name, up to date.
---@param item Thing
local function relabel(item)
  item.label = item.is_worn and "in use" or (item.quantity or 1) > 1 and "x" .. item.quantity or nil
end

---@param holder Thing
---@param slot string
---@return Thing?
function inventory.worn(holder, slot)
  for _, item in ipairs(holder:items("gear")) do
    if item.is_worn and item.slot == slot then return item end
  end
  return nil
end

---Puts gear on or takes it off, with its bonus.
---@param holder Thing
---@param item Thing
---@param is_worn boolean
function inventory.set_worn(holder, item, is_worn)
  if (item.is_worn or false) == is_worn then return end
  local old = is_worn and inventory.worn(holder, item.slot)
  if old then inventory.set_worn(holder, old, false) end
  for stat, bonus in pairs(item.bonus) do
    holder[stat] = (holder[stat] or 0) + (is_worn and bonus or -bonus)
  end
  item.is_worn = is_worn
  relabel(item)
end

---Adds an item to a stack of its kind, or else carries it. Gear for an empty slot is put on.
---@param world World
---@param holder Thing
---@param item Thing
function inventory.add(world, holder, item)
  for _, stack in ipairs(item.quantity and holder:items() or {}) do
    if stack.kind == item.kind then
      stack.quantity = stack.quantity + item.quantity
      relabel(stack)
      return world:remove(item)
    end
  end
  world:give(holder, item)
  relabel(item)
  if item.slot and not inventory.worn(holder, item.slot) then inventory.set_worn(holder, item, true) end
end

---Lays one of a carried stack, or a whole item that does not stack, in a cell.
---@param world World
---@param item Thing
---@param at Pos
---@return Thing
function inventory.put_one(world, item, at)
  if (item.quantity or 1) > 1 then
    inventory.spend(world, item)
    return assert(world:spawn(item.kind, at, { quantity = 1 }))
  end
  inventory.set_worn(assert(item.holder), item, false)
  world:place(item, at)
  return item
end

---Uses up one of a stack.
---@param world World
---@param item Thing
function inventory.spend(world, item)
  if (item.quantity or 1) <= 1 then return world:remove(item) end
  item.quantity = item.quantity - 1
  relabel(item)
end

---@param holder Thing
---@param tag string
---@return number
function inventory.count(holder, tag)
  local count = 0
  for _, item in ipairs(holder:items(tag)) do
    count = count + (item.quantity or 1)
  end
  return count
end

---Whether someone has no use for a second of this.
---@param holder Thing
---@param item Thing
---@return boolean
function inventory.is_spare(holder, item)
  for _, own in ipairs(item.slot and holder:items("gear") or {}) do
    if own.kind == item.kind then return true end
  end
  return false
end

return inventory
