-- For bots: the finer points of a fight. Each gives an action, or nil if it does not apply.

local compass = require("lib/compass")
local drive = require("lib/drive")
local gun = require("lib/gun")

-- For how many turns it waits for a tank to move.
local PATIENCE = 6

local tactics = {}

---Whether no shell will strike a cell in the next two turns.
---@param me Me
---@param cell Pos
---@return boolean
local function is_safe(me, cell)
  local _, turns = gun.incoming(me, cell)
  return turns > 2
end

---Shoots down a shell that is coming head on.
---@param me Me
---@return Action?
function tactics.parry(me)
  local shell = gun.incoming(me, me.pos)
  return shell and shell.facing == -me.facing and gun.fire(me) or nil
end

---Gets out of a shell's way: at once if it is side on, and otherwise by rotating first, if there is time.
---@param me Me
---@return Action?
function tactics.dodge(me)
  local shell, turns = gun.incoming(me, me.pos)
  if not shell or turns > 3 then return nil end
  local aside = compass.left(shell.facing)
  local is_side_on = me.facing == aside or me.facing == -aside
  for _, way in ipairs(is_side_on and { me.facing, -me.facing } or { aside, -aside }) do
    if drive.is_free(me, me.pos + way) and is_safe(me, me.pos + way) then
      if is_side_on then return way == me.facing and act.forward() or act.back() end
      if turns > 1 then return drive.face(me, way) end
    end
  end
  return nil
end

---Reverses away from a tank that is aiming at it and will be loaded first. That leaves time to parry.
---@param me Me
---@param enemy Thing
---@return Action?
function tactics.back_off(me, enemy)
  local is_outgunned = enemy.reload < me.reload and gun.points_at(me, enemy, me.pos)
  local can_reverse = me.facing ~= enemy.facing and drive.is_free(me, me.pos - me.facing)
  return is_outgunned and can_reverse and act.back() or nil
end

---Rotates toward a target that it has a line to, or fires.
---@param me Me
---@param target Thing
---@return Action?
function tactics.engage(me, target)
  local way = compass.way(me.pos, target.pos)
  return way and (drive.face(me, way) or gun.fire(me))
end

---Lies in wait for a tank that is driving across its line, and fires so that the shell meets it there.
---@param me Me
---@param enemy Thing
---@return Action?
function tactics.ambush(me, enemy)
  -- This grows for as long as a tank stays in one cell. One that has parked is not worth waiting for.
  me:remember("parked", enemy.pos, 2, "add")
  if me:ttl("parked", enemy.pos) > PATIENCE then return nil end
  for turns = 1, 3 do
    local crossing = enemy.pos + enemy.facing * turns
    if me:tile_is(crossing, "solid") then return nil end
    local way = gun.line(me, me.pos, crossing)
    if way and way ~= enemy.facing and way ~= -enemy.facing then
      local flight = math.ceil(compass.steps(me.pos, crossing) / gun.SHELL_SPEED)
      if flight > 3 then return nil end
      return drive.face(me, way) or flight >= turns and gun.fire(me) or nil
    end
  end
  return nil
end

---Drives toward a cell, but waits rather than drive into a shell's way.
---@param me Me
---@param cell Pos
---@return Action?
function tactics.advance(me, cell)
  local next_cell, ahead = drive.next_cell(me, cell), me.pos + me.facing
  if next_cell == ahead and not is_safe(me, ahead) then return act.wait() end
  return drive.enter(me, next_cell)
end

return tactics
