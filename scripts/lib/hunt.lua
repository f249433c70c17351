-- Behaviours of a lone hunter.

local option = require("lib/option")
local trail = require("lib/trail")
local walk = require("lib/walk")

local hunt = {}

---@class AttackSettings: Settings
---@field prey? string A tag: "enemy".
---@field range? number How far it reaches, if farther than a neighbour.
---@field action? fun(me: Me, victim: Thing): Action? `act.melee`, unless this says otherwise.

---Strike the nearest prey within reach.
---@param given? AttackSettings
---@return Option
function hunt.attack(given)
  local my = option.settings("attack", given, {
    prey = "enemy",
    range = 0,
    action = function(_, victim) return act.melee(victim) end,
  })
  return option.make(my, {
    targets = function(me)
      local near = {}
      for _, prey in ipairs(trail.look(me, my.prey)) do
        if me:adjacent(prey) or me:distance(prey) <= my.range then near[#near + 1] = prey end
      end
      return near
    end,
    run = my.action,
  })
end

---@class ChaseSettings: Settings
---@field prey? string A tag: "enemy".
---@field memory? number For how many turns a trail is worth following: 20.

---Close in on prey. Once it is out of sight, go to where it was last seen.
---@param given? ChaseSettings
---@return Option
function hunt.chase(given)
  local my = option.settings("chase", given, { prey = "enemy", memory = 20 })
  return option.make(my, {
    targets = function(me) return trail.leads(me, my.prey, my.memory) end,
    run = function(me, lead) return walk.toward(me, lead, my.route) end,
  })
end

---The hidden cell that is the shortest walk from `start`, leaving out those beside a checked one.
---@param me Me
---@param start Pos
---@param radius number
---@param checked Pos[]
---@return Pos?
local function hiding_place(me, start, radius, checked)
  local is_cleared = {}
  for _, cell in ipairs(checked) do
    is_cleared[cell] = true
    for _, direction in ipairs(walk.DIRECTIONS) do
      is_cleared[cell + direction] = true
    end
  end
  local queue, steps = { start }, { [start] = 0 }
  for _, cell in ipairs(queue) do
    if not (is_cleared[cell] or me:can_see(cell)) then return cell end
    for straight = 1, steps[cell] < radius and 4 or 0 do
      local beside = cell + walk.DIRECTIONS[straight]
      if not (steps[beside] or me:tile_is(beside, "solid")) then
        queue[#queue + 1], steps[beside] = beside, steps[cell] + 1
      end
    end
  end
  return nil
end

---@class SearchSettings: Settings
---@field prey? string A tag: "enemy".
---@field memory? number How many turns after the last sighting it gives up: 40.
---@field radius? number How many straight steps from there it looks: 10.

---Look round the corners near where prey was last seen, the nearest first.
---@param given? SearchSettings
---@return Option
function hunt.search(given)
  local my = option.settings("search", given, { prey = "enemy", memory = 40, radius = 10 })
  return option.make(my, {
    targets = function(me) return trail.look(me, my.prey)[1] and {} or { trail.last(me, my.prey, my.memory) } end,
    run = function(me, last_seen)
      -- It keeps to one place until it has seen it, since every step hides another.
      local place = me:recall("searching")[1]
      if not place or me:can_see(place) then
        me:forget("searching")
        trail.check(me, my.prey, me.pos)
        if place then trail.check(me, my.prey, place) end
        place = hiding_place(me, last_seen, my.radius, trail.checked(me, my.prey))
        if not place then return nil end
      end
      local step = walk.toward(me, place, my.route)
      if step then
        me:remember("searching", place, 3)
      else
        me:forget("searching")
        trail.check(me, my.prey, place)
      end
      return step
    end,
  })
end

return hunt
