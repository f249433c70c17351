-- Damage. There are no dice in it, so a player can count on every blow. Only `hp` is required of a victim.

local missile = require("lib/missile")
local shape = require("lib/shape")
local walk = require("lib/walk")

local combat = {}

---How far an arrow or a throw carries.
combat.RANGE = 8

---Takes hp whatever the armour, and emits `hurt`.
---@param world World
---@param victim Thing
---@param attacker Thing The victim itself, for a trap or poison.
---@param damage number
---@param how string A verb or a cause, for the log.
function combat.harm(world, victim, attacker, damage, how)
  victim.hp = victim.hp - damage
  world:emit(victim, "hurt", attacker, damage, how)
end

---@param victim Thing
---@param damage number
---@return number
local function past_armour(victim, damage) return math.max(damage - (victim.armour or 0), math.min(damage, 1)) end

---Takes hp, less armour but at least 1, and emits `hurt`.
---@param world World
---@param victim Thing
---@param attacker Thing The victim itself, for a trap or poison.
---@param damage number
---@param how string A verb for the log.
function combat.wound(world, victim, attacker, damage, how)
  combat.harm(world, victim, attacker, past_armour(victim, damage), how)
end

---What a plain blow would take, or a backstab if the victim sleeps.
---@param attacker Thing
---@param victim Thing
---@return number
function combat.blow(attacker, victim)
  return past_armour(victim, (attacker.attack or 1) * (victim.is_asleep and attacker.backstab or 1))
end

---Whether one of the attacker's allies is on the victim's far side.
---@param attacker Thing
---@param victim Thing
---@return boolean
function combat.is_pincer(attacker, victim)
  for _, other in ipairs(victim:see(nil, 1)) do
    local is_opposite = shape.agreement(other.pos - victim.pos, attacker.pos - victim.pos) < -0.5
    local is_ally = is_opposite and other.attack and table.find(attacker:see("ally", 2), other)
    if is_ally and victim:adjacent(other) then return true end
  end
  return false
end

---Whom a missile would strike on its way to a cell. It flies over the `small`, unless they are its mark.
---@param shooter Thing
---@param cell Pos
---@param from? Pos Where the shooter would stand, if not where it does.
---@return Thing?
function combat.first_in_line(shooter, cell, from)
  local standing = {}
  for _, other in ipairs(shooter:see()) do
    if other.hp and (other.pos == cell or not other:is("small")) then standing[other.pos] = other end
  end
  for _, step in ipairs(missile.flight(shooter, from or shooter.pos, cell)) do
    if standing[step] then return standing[step] end
  end
  return nil
end

---@param shooter Thing
---@param target Thing
---@return boolean
function combat.has_clear_shot(shooter, target)
  return shooter:distance(target) <= combat.RANGE and combat.first_in_line(shooter, target.pos) == target
end

---Whether a throw would come down on a target.
---@param thrower Thing
---@param target Thing
---@return boolean
function combat.can_lob_at(thrower, target)
  return thrower:distance(target) <= combat.RANGE + 0.5 and missile.reaches(thrower, thrower.pos, target.pos)
end

---The nearest with a tag that is near enough to strike.
---@param me Me
---@param tag string
---@return Thing?
function combat.neighbour(me, tag)
  for _, other in ipairs(me:see(tag, 1)) do
    if me:adjacent(other) then return other end
  end
  return nil
end

---@param world World
---@param cell Pos
---@return Thing?
function combat.creature_at(world, cell)
  for _, thing in ipairs(world:at(cell)) do
    if thing.hp then return thing end
  end
  return nil
end

---Those with hp within a square around a cell.
---@param world World
---@param centre Pos
---@param radius number
---@return Thing[]
function combat.creatures_near(world, centre, radius)
  local near = {}
  for _, thing in ipairs(world:all()) do
    if thing.hp and walk.gap(thing.pos, centre) <= radius then near[#near + 1] = thing end
  end
  return near
end

---Those with hp whom an item's `splash` reaches.
---@param world World
---@param item Thing
---@return Thing[]
function combat.splashed(world, item)
  local wet = {}
  for _, creature in ipairs(combat.creatures_near(world, item.pos, item.splash)) do
    if missile.reaches(world, item.pos, creature.pos) then wet[#wet + 1] = creature end
  end
  return wet
end

return combat
