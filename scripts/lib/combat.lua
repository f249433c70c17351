-- Damage. There are no dice in it, so a player can count on every blow. Only `hp` is required of a victim.

local shape = require("lib/shape")
local walk = require("lib/walk")

local combat = {}

---How far an arrow or a throw carries.
combat.RANGE = 8

---Takes hp, less armour but at least 1, and emits `hurt`.
---@param world World
---@param victim Thing
---@param attacker Thing The victim itself, for a trap or poison.
---@param damage number
---@param how string A verb for the log.
function combat.wound(world, victim, attacker, damage, how)
  damage = math.max(damage - (victim.armour or 0), math.min(damage, 1))
  victim.hp = victim.hp - damage
  world:emit(victim, "hurt", attacker, damage, how)
end

---Whether one of the attacker's allies is on the victim's far side.
---@param attacker Thing
---@param victim Thing
---@return boolean
function combat.is_pincer(attacker, victim)
  for _, other in ipairs(victim:see(nil, 1)) do
    local is_opposite = shape.agreement(other.pos - victim.pos, attacker.pos - victim.pos) < -0.5
    if is_opposite and other.attack and other.team == attacker.team then return true end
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
  for _, step in ipairs(shape.line(from or shooter.pos, cell)) do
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

return combat
