-- Behaviours of a lone hunter.

local missile = require("lib/missile")
local option = require("lib/option")
local trail = require("lib/trail")
local walk = require("lib/walk")

local hunt = {}

---@class AttackSettings: Settings
---@field prey? Selector The default is "enemy".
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
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me)
      local near = {}
      for _, prey in ipairs(trail.look(me, my.prey)) do
        local is_in_range = me:distance(prey) <= my.range and missile.reaches(me, me.pos, prey.pos)
        if is_in_range or me:adjacent(prey) then near[#near + 1] = prey end
      end
      return near
    end,
    run = my.action,
  })
end

---@class ChaseSettings: Settings
---@field prey? Selector The default is "enemy".
---@field memory? number For how many turns a trail is worth following. The default is 20.

---Close in on prey. Once it is out of sight, go to where it was last seen.
---@param given? ChaseSettings
---@return Option
function hunt.chase(given)
  local my = option.settings("chase", given, { prey = "enemy", memory = 20 })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return trail.leads(me, my.prey, my.memory) end,
    run = function(me, lead)
      trail.mark(me, my.prey, lead)
      return walk.toward(me, lead, option.route(me, my))
    end,
  })
end

---The open cells within so many straight steps of `start`.
---@param me Me
---@param start Pos
---@param radius number
---@return Pos[]
local function surroundings(me, start, radius)
  local cells, steps = { start }, { [start] = 0 }
  for _, cell in ipairs(cells) do
    for straight = 1, steps[cell] < radius and 4 or 0 do
      local beside = cell + walk.DIRECTIONS[straight]
      if not (steps[beside] or me:tile_is(beside, "solid")) then
        cells[#cells + 1], steps[beside] = beside, steps[cell] + 1
      end
    end
  end
  return cells
end

---The cells that are out of sight. The first stays first until it is seen, and then the nearest takes its place.
---@param me Me
---@param cells Pos[]
---@return Pos[]
local function still_hidden(me, cells)
  local hidden = {}
  for _, cell in ipairs(cells) do
    if not me:can_see(cell) then hidden[#hidden + 1] = cell end
  end
  if hidden[1] ~= cells[1] then
    for index, cell in ipairs(hidden) do
      if me:distance(cell) < me:distance(hidden[1]) then
        hidden[1], hidden[index] = cell, hidden[1]
      end
    end
  end
  return hidden
end

---@class SearchSettings: Settings
---@field prey? Selector The default is "enemy".
---@field memory? number How many turns after the last sighting it gives up. The default is 40.
---@field radius? number How many straight steps from there it looks. The default is 10.

---Look round the corners near where prey was last seen, until it has seen every cell there.
---@param given? SearchSettings
---@return Option
function hunt.search(given)
  local my = option.settings("search", given, { prey = "enemy", memory = 40, radius = 10 })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return trail.look(me, my.prey)[1] and {} or { trail.last(me, my.prey, my.memory) } end,
    run = function(me, last_seen)
      local progress = trail.progress(me, my.prey)
      local hidden = still_hidden(me, progress.unsearched or surroundings(me, last_seen, my.radius))
      local step = hidden[1] and walk.toward(me, hidden[1], option.route(me, my))
      if not step then table.remove(hidden, 1) end
      progress.unsearched = hidden
      trail.keep(me, my.prey, progress)
      return step
    end,
  })
end

return hunt
