-- Behaviours that turn the surroundings on a foe. The player's brain and the monsters use the same ones.

local combat = require("lib/combat")
local fire = require("lib/fire")
local hazard = require("lib/hazard")
local knock = require("lib/knock")
local option = require("lib/option")
local trail = require("lib/trail")
local walk = require("lib/walk")

local FIRE_LEAD, FIRE_MARGIN = 2, 5

local tricks = {}

---@class TrickSettings: Settings
---@field prey? string A tag: "enemy".

---The cells to make a move from: its own, and then those that one safe step reaches.
---@param me Me
---@return Pos[]
local function footholds(me)
  local cells = { me.pos }
  for _, step in ipairs(hazard.free_steps(me)) do
    if hazard.at(me, me.pos + step) == 0 then cells[#cells + 1] = me.pos + step end
  end
  return cells
end

---Whether a test holds for the cell of this creature, or of an ally in sight.
---@param me Me
---@param test fun(cell: Pos): any
---@return boolean
local function any_friend(me, test)
  for _, ally in ipairs(me:see("ally")) do
    if test(ally.pos) then return true end
  end
  return test(me.pos) and true or false
end

---How much more than a blow a shove from a cell would do. A turn lost to a daze counts as one of the victim's blows.
---@param me Me
---@param victim Thing
---@param from Pos
---@return number
local function gain(me, victim, from)
  local flight = knock.foresee(me, victim.pos, victim.pos - from, me:see(nil, 4))
  if not flight.obstacle or flight.other and not flight.other:is("enemy") then return 0 end
  local harm = math.min(knock.harm(flight, victim), victim.hp) * (flight.other and 2 or 1)
  return harm + (victim.attack or 0) / 2 - combat.blow(me, victim)
end

---@class ShoveSettings: TrickSettings
---@field sidestep? number It steps round for a shove that beats a blow by this much. Without it, it never does.

---Shove a neighbour into something, if that beats a blow.
---@param given? ShoveSettings
---@return Option
function tricks.shove(given)
  local my = option.settings("shove", given, { prey = "enemy", sidestep = math.huge })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return me:see(my.prey, 1) end,
    run = function(me, victim)
      if not (victim.hp and me:adjacent(victim)) or knock.resists(victim) then return nil end
      if combat.blow(me, victim) >= victim.hp then return nil end
      local best, most = me.pos, gain(me, victim, me.pos)
      local may_step = my.sidestep < math.huge and most < my.sidestep and not me:remembers("sidestepped")
      for _, cell in ipairs(may_step and footholds(me) or {}) do
        local there = walk.gap(cell, victim.pos) == 1 and gain(me, victim, cell) or 0
        if there >= my.sidestep and there > most then
          best, most = cell, there
        end
      end
      if best == me.pos then return most > 0 and act.shove(victim.pos - me.pos) or nil end
      me:remember("sidestepped", true, 4)
      return act.move(best - me.pos)
    end,
  })
end

---Tip a brazier over prey, and never over a friend. It takes one step to get behind it.
---@param given? TrickSettings
---@return Option
function tricks.tip(given)
  local my = option.settings("tip", given, { prey = "enemy" })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return me:see(my.prey, 5) end,
    run = function(me, victim)
      local brazier = me:cells("brazier")[1]
      if not brazier or walk.gap(brazier, me.pos) > 2 or not fire.would_catch(victim) then return nil end
      for _, cell in ipairs(me:remembers("sidestepped") and { me.pos } or footholds(me)) do
        local spill = {}
        for _, coal in ipairs(walk.gap(cell, brazier) == 1 and fire.spill(me, brazier, brazier - cell) or {}) do
          spill[coal] = true
        end
        if spill[victim.pos] and not any_friend(me, function(at) return spill[at] end) then
          if cell == me.pos then return act.tip(brazier - cell) end
          me:remember("sidestepped", true, 4)
          return act.move(cell - me.pos)
        end
      end
      return nil
    end,
  })
end

---Set fire to what prey stands in, unless the fire would soon reach a friend.
---@param given? TrickSettings
---@return Option
function tricks.kindle(given)
  local my = option.settings("kindle", given, { prey = "enemy" })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return me:see(my.prey, 5) end,
    run = function(me, victim)
      if not (me:tile_is(victim.pos, "flammable") and fire.would_catch(victim)) then return nil end
      for _, direction in ipairs(walk.DIRECTIONS) do
        local start = fire.ember(me, me.pos, direction)
        local delays = start
          and walk.gap(start, victim.pos) <= FIRE_LEAD
          and fire.foresee(me, start, FIRE_MARGIN)
        local is_caught = delays and (delays[victim.pos] or math.huge) <= FIRE_LEAD
        if is_caught and not any_friend(me, function(at) return delays[at] end) then
          return act.kindle(direction)
        end
      end
      return nil
    end,
  })
end

---@class LobSettings: TrickSettings
---@field item? string The tag of what it throws: "flask".
---@field margin? number No friend may be within this many cells of the mark: 2.

---Throw something nasty at prey that has no friend of the thrower's near it.
---@param given? LobSettings
---@return Option
function tricks.lob(given)
  local my = option.settings("lob", given, { prey = "enemy", item = "flask", margin = 2 })
  ai.check_tag(my.prey)
  ai.check_tag(my.item)
  return option.make(my, {
    targets = function(me) return me:items(my.item)[1] and me:see(my.prey) or {} end,
    run = function(me, victim)
      local is_wasted = hazard.at(me, victim.pos) > 0
        or not (fire.would_catch(victim) and combat.can_lob_at(me, victim))
      if is_wasted or any_friend(me, function(at) return walk.gap(at, victim.pos) <= my.margin end) then
        return nil
      end
      return act.throw(me:items(my.item)[1], victim.pos)
    end,
  })
end

---@class WedgeSettings: Settings
---@field from? string A tag: "enemy".

---Wedge the door that it has just come through, if a threat was lately seen on the other side.
---@param given? WedgeSettings
---@return Option
function tricks.wedge(given)
  local my = option.settings("wedge", given, { from = "enemy" })
  ai.check_tag(my.from)
  return option.make(my, {
    targets = function(me)
      trail.look(me, my.from)
      if me:tile_is(me.pos, "door") then me:remember("doorway", me.pos, 3) end
      return me:recall("doorway")
    end,
    run = function(me, door)
      local threat = trail.last(me, my.from, 10)
      if not (threat and door ~= me.pos and me:adjacent(door) and me:tile_is(door, "door")) then
        return nil
      end
      for _, other in ipairs(me:see(nil, 1)) do
        if other.pos == door then return nil end
      end
      local way = me:path(threat) or {}
      return (way[1] == door or way[2] == door) and act.wedge(door - me.pos) or nil
    end,
  })
end

return tricks
