-- The moves that the surroundings offer against a foe. Brains act on these, and the screen shows them to the player.

local combat = require("lib/combat")
local fire = require("lib/fire")
local hazard = require("lib/hazard")
local knock = require("lib/knock")
local missile = require("lib/missile")
local walk = require("lib/walk")

---Fire must reach its victim within the first number of turns, and is a risk to a friend within the second.
local FIRE_LEAD, FIRE_MARGIN = 2, 5

local openings = {}

---@class Opening
---@field from Pos Where to stand.
---@field direction Pos
---@field flight? Flight Of a shove.
---@field is_slam? boolean Whether its victim is in a doorway.
---@field harm? number What it takes from the victim.
---@field gain? number How much more than a blow a shove does.
---@field fire? table<Pos, integer> After how many turns each cell burns.
---@field friend? Thing One of its own side whom that fire would reach.

---The cells to make a move from: its own, and then those that one safe step reaches.
---@param me Me
---@return Pos[]
function openings.footholds(me)
  local cells = { me.pos }
  for _, step in ipairs(hazard.free_steps(me)) do
    if hazard.at(me, me.pos + step) == 0 then cells[#cells + 1] = me.pos + step end
  end
  return cells
end

---This creature, or else an ally in sight, if a test holds for its cell.
---@param me Me
---@param test fun(cell: Pos): any
---@return Thing?
function openings.friend_where(me, test)
  if test(me.pos) then return me end
  for _, ally in ipairs(me:see("ally")) do
    if test(ally.pos) then return ally end
  end
  return nil
end

---A shove from a cell that would send its victim into something other than a friend, or a door to slam on it.
---@param me Me
---@param victim Thing
---@param from Pos
---@return Opening?
function openings.shove(me, victim, from)
  local direction = victim.pos - from
  if
    walk.gap(from, victim.pos) ~= 1
    or knock.refusal(victim)
    or not missile.reaches(me, from, victim.pos)
  then
    return nil
  end
  local flight = knock.foresee(me, victim.pos, direction, me:see(nil, 5))
  local is_slam = me:tile_is(victim.pos, "door")
  if not (flight.obstacle or is_slam) or flight.other and flight.other:is("ally") then return nil end
  local harm = knock.harm(flight, victim) + (is_slam and knock.slam_harm(me, victim) or 0)
  local bystander = flight.other and knock.harm(flight, flight.other) or 0
  -- The daze is worth about half of one of the victim's blows.
  local gain = math.min(harm, victim.hp) + bystander + (victim.attack or 0) / 2 - combat.blow(me, victim)
  return { from = from, direction = direction, flight = flight, is_slam = is_slam, harm = harm, gain = gain }
end

---A brazier that would spill over a victim, if it were tipped from a cell.
---@param me Me
---@param victim Thing
---@param from Pos
---@return Opening?
function openings.tip(me, victim, from)
  for _, direction in ipairs(fire.would_catch(victim) and walk.DIRECTIONS or {}) do
    local brazier, spill = from + direction, {}
    for _, cell in ipairs(me:tile_is(brazier, "brazier") and fire.spill(me, brazier, direction) or {}) do
      spill[cell] = 0
    end
    if spill[victim.pos] then
      local friend = openings.friend_where(me, function(at) return at ~= me.pos and spill[at] end)
      return { from = from, direction = direction, fire = spill, friend = friend }
    end
  end
  return nil
end

---An ember that would soon set fire to what a victim stands in. One that spares all friends comes first.
---@param me Me
---@param victim Thing
---@return Opening?
function openings.kindle(me, victim)
  if not (me:tile_is(victim.pos, "flammable") and fire.would_catch(victim)) then return nil end
  local risky
  for _, direction in ipairs(walk.DIRECTIONS) do
    local start = fire.ember(me, me.pos, direction)
    local delays = start and walk.gap(start, victim.pos) <= FIRE_LEAD and fire.foresee(me, start, FIRE_MARGIN)
    if delays and (delays[victim.pos] or math.huge) <= FIRE_LEAD then
      local friend = openings.friend_where(me, function(at) return delays[at] end)
      local opening = { from = me.pos, direction = direction, fire = delays, friend = friend }
      if not friend then return opening end
      risky = risky or opening
    end
  end
  return risky
end

---Whether a cell holds an open door that it could shut now, between itself and a threat.
---@param me Me
---@param door Pos
---@param threat Target
---@return boolean
function openings.can_shut_out(me, door, threat)
  if door == me.pos or not (me:tile_is(door, "door") and me:adjacent(door)) then return false end
  for _, other in ipairs(me:see(nil, 1)) do
    if other.pos == door then return false end
  end
  local way = me:path(threat) or {}
  return way[1] == door or way[2] == door
end

return openings
