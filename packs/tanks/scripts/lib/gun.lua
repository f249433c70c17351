-- For bots: what can be hit, and what is about to hit them.

local compass = require("lib/compass")

local gun = {}

---Cells a turn.
gun.SHELL_SPEED = 2

---The enemy's things with a tag that it senses, nearest first.
---@param me Me
---@param tag string "tank", "shell" or "headquarters".
---@return Thing[]
function gun.enemies(me, tag)
  local found = {}
  for _, thing in ipairs(me:see(tag)) do
    if thing.team ~= me.team then found[#found + 1] = thing end
  end
  return found
end

---@param me Me
---@return Thing[]
function gun.enemy_tanks(me) return gun.enemies(me, "tank") end

---The way to fire from one cell to hit another, or nil if there is no clear line.
---@param me Me
---@param from Pos
---@param to Pos
---@return Pos?
function gun.line(me, from, to)
  local way = compass.way(from, to)
  if not way then return nil end
  for step = 1, compass.steps(from, to) do
    local at = from + way * step
    if at == me.home or me:tile_is(at, "hard") then return nil end
  end
  return way
end

---The enemy's headquarters and tanks that it has a clear line to, in that order.
---@param me Me
---@return Thing[]
function gun.targets(me)
  local found = {}
  for _, tag in ipairs { "headquarters", "tank" } do
    for _, enemy in ipairs(gun.enemies(me, tag)) do
      if gun.line(me, me.pos, enemy.pos) then found[#found + 1] = enemy end
    end
  end
  return found
end

---Whether a tank or a shell points at a cell, with nothing in between.
---@param me Me
---@param thing Thing
---@param cell Pos
---@return boolean
function gun.points_at(me, thing, cell) return gun.line(me, thing.pos, cell) == thing.facing end

---A shot, or nil if the gun is empty or a miss could hit its own headquarters.
---@param me Me
---@return Action?
function gun.fire(me)
  if me.reload > 0 then return nil end
  local home = me.home
  if home and compass.way(me.pos, home) == me.facing then
    if me:adjacent(home) or gun.line(me, me.pos, home - me.facing) then return nil end
  end
  return act.fire()
end

---The first enemy shell that will strike a cell, and in how many turns: 1 is at the end of this one.
---@param me Me
---@param cell Pos
---@return Thing? shell
---@return number turns `math.huge` if none will.
function gun.incoming(me, cell)
  local first, soonest = nil, math.huge
  for _, shell in ipairs(gun.enemies(me, "shell")) do
    if shell.pos == cell or gun.points_at(me, shell, cell) then
      local turns = math.ceil(compass.steps(shell.pos, cell) / gun.SHELL_SPEED)
      if turns < soonest then
        first, soonest = shell, turns
      end
    end
  end
  return first, soonest
end

return gun
