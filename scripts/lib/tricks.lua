-- Behaviours that turn the surroundings on a foe. The player's brain and the monsters use the same ones.

local combat = require("lib/combat")
local fire = require("lib/fire")
local hazard = require("lib/hazard")
local openings = require("lib/openings")
local option = require("lib/option")
local selector = require("lib/selector")
local trail = require("lib/trail")
local walk = require("lib/walk")

local NEAR = 5
local PATIENCE = 4

local tricks = {}

---@class TrickSettings: Settings
---@field prey? Selector The default is "enemy".

---The cells that it may act from. It does not step aside twice in a row, or it could circle a foe for ever.
---@param me Me
---@return Pos[]
local function footholds(me) return me:remembers("sidestepped") and { me.pos } or openings.footholds(me) end

---The action, if it stands in the right place, and otherwise the step to there.
---@param me Me
---@param opening Opening
---@param action fun(direction: Pos): Action
---@return Action
local function take(me, opening, action)
  if opening.from == me.pos then return action(opening.direction) end
  me:remember("sidestepped", true, PATIENCE)
  return act.move(opening.from - me.pos)
end

---@class ShoveSettings: TrickSettings
---@field sidestep? number It steps round for a shove that beats a blow by this much. Without it, it never does.

---Shove a neighbour into something, or slam a door on it, if that beats a blow.
---@param given? ShoveSettings
---@return Option
function tricks.shove(given)
  local my = option.settings("shove", given, { prey = "enemy", sidestep = math.huge })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return selector.see(me, my.prey, 1) end,
    run = function(me, victim)
      if not victim.hp or combat.blow(me, victim) >= victim.hp then return nil end
      local best, most = nil, 0
      for _, cell in ipairs(footholds(me)) do
        local opening = openings.shove(me, victim, cell)
        if opening and opening.gain > most and (cell == me.pos or opening.gain >= my.sidestep) then
          best, most = opening, opening.gain
        end
        if most >= my.sidestep then break end
      end
      return best and take(me, best, best.is_slam and act.slam or act.shove)
    end,
  })
end

---Tip a brazier over prey, and never over a friend. It will take one step to get behind it.
---@param given? TrickSettings
---@return Option
function tricks.tip(given)
  local my = option.settings("tip", given, { prey = "enemy" })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return selector.see(me, my.prey, NEAR) end,
    run = function(me, victim)
      for _, cell in ipairs(me:distance(me:cells("brazier")[1]) < 3 and footholds(me) or {}) do
        local opening = openings.tip(me, victim, cell)
        if opening and not opening.friend then return take(me, opening, act.tip) end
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
    targets = function(me) return selector.see(me, my.prey, NEAR) end,
    run = function(me, victim)
      local opening = openings.kindle(me, victim)
      return opening and not opening.friend and act.kindle(opening.direction) or nil
    end,
  })
end

---@class LobSettings: TrickSettings
---@field item? Selector What it throws. The default is "flask".
---@field margin? number No friend may be within this many cells of the mark. The default is 2.

---Throw something nasty at prey that has no friend of the thrower's near it.
---@param given? LobSettings
---@return Option
function tricks.lob(given)
  local my = option.settings("lob", given, { prey = "enemy", item = "flask", margin = 2 })
  ai.check_tag(my.prey)
  ai.check_tag(my.item)
  return option.make(my, {
    targets = function(me) return selector.items(me, my.item)[1] and selector.see(me, my.prey) or {} end,
    run = function(me, victim)
      local is_useful = hazard.at(me, victim.pos) == 0
        and fire.would_catch(victim)
        and combat.can_lob_at(me, victim)
      local friend = openings.friend_where(me, function(at) return walk.gap(at, victim.pos) <= my.margin end)
      return is_useful and not friend and act.throw(selector.items(me, my.item)[1], victim.pos) or nil
    end,
  })
end

---@class WedgeSettings: Settings
---@field from? Selector The default is "enemy".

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
      return threat and openings.can_shut_out(me, door, threat) and act.wedge(door - me.pos) or nil
    end,
  })
end

return tricks
