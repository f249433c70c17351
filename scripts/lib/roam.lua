-- Behaviours for a creature that is not fighting.

local option = require("lib/option")
local selector = require("lib/selector")
local trail = require("lib/trail")
local walk = require("lib/walk")

local roam = {}

---@class WanderSettings: Settings
---@field avoid? string|false The tag of the tiles that it never steps on. The default is "hazard".

---@param me Me
---@param tag string
---@return boolean
local function is_beside(me, tag)
  local here = me.pos
  for _, step in ipairs(walk.DIRECTIONS) do
    if me:tile_is(here + step, tag) then return true end
  end
  return false
end

---Gives each safe neighbour a random depth and steps downhill, so that the engine decides which steps are possible.
---@param me Me
---@param avoid string
---@return Action?
local function safe_step(me, avoid)
  local depths = {}
  for _, step in ipairs(walk.DIRECTIONS) do
    local cell = me.pos + step
    if not me:tile_is(cell, avoid) then depths[cell] = -1 - math.random() end
  end
  return me:step_down(me:field(depths))
end

---Step to a free neighbouring cell at random, but not onto a hazard.
---@param given? WanderSettings
---@return Option
function roam.wander(given)
  local my = option.settings("wander", given, { avoid = false })
  local avoid = my.avoid == nil and "hazard" or my.avoid
  if avoid and type(avoid) ~= "string" then error("`avoid` must be the tag of some tiles, or false", 2) end
  if avoid then ai.check_tag(avoid) end
  return option.make(my, {
    run = function(me)
      if avoid and is_beside(me, avoid) then return safe_step(me, avoid) end
      return me:wander()
    end,
  })
end

---@class GuardSettings: Settings
---@field against? Selector The default is "enemy".
---@field radius? number How near to its post an intruder must come. The default is 4.
---@field post? fun(me: Me): Target? Its home, unless this says otherwise.

---Where the rule `homing` says that it appeared, or else where it stood when it first asked.
---@param me Me
---@return Pos
local function home(me)
  if not me:remembers("home") then me:remember("home", me.pos) end
  return me:recall("home")[1]
end

---Stand at a post, go for intruders that come near it, and walk back once they leave.
---@param given? GuardSettings
---@return Option
function roam.guard(given)
  local my = option.settings("guard", given, { against = "enemy", radius = 4, post = home })
  ai.check_tag(my.against)
  return option.make(my, {
    targets = function(me) return { walk.cell(my.post(me)) } end,
    run = function(me, post)
      for _, intruder in ipairs(trail.look(me, my.against)) do
        local step = walk.gap(intruder.pos, post) <= my.radius
          and walk.toward(me, intruder, option.route(me, my))
        if step then return step end
      end
      return me.pos == post and act.wait() or walk.toward(me, post, option.route(me, my))
    end,
  })
end

---@class PatrolSettings: Settings
---@field points Pos[]|fun(me: Me): Pos[]? The cells to visit, in order.

---Visit a list of cells again and again. After an interruption, it continues to the cell that it was heading for.
---@param given PatrolSettings
---@return Option
function roam.patrol(given)
  local my = option.settings("patrol", given, { points = false })
  if type(my.points) ~= "table" and type(my.points) ~= "function" then
    error("`patrol` needs `points`: a list of cells, or a function of `me` that returns one", 2)
  end
  local bucket = "next point of " .. my[1]
  return option.make(my, {
    run = function(me)
      local points = type(my.points) == "table" and my.points or my.points(me) or {}
      local first = me:recall(bucket)[1] or 1
      -- There is no step to a point that it stands on or cannot reach, so it makes for the one after.
      for ahead = 0, #points - 1 do
        local index = (first + ahead - 1) % #points + 1
        local is_taken = me.refusal and me:adjacent(points[index])
        local step = not is_taken and walk.toward(me, points[index], option.route(me, my))
        if step then
          me:forget(bucket)
          me:remember(bucket, index)
          return step
        end
      end
      return nil
    end,
  })
end

---@class FollowSettings: Settings
---@field leader? Selector The default is "ally".
---@field distance? number How near is near enough. The default is 2.
---@field memory? number For how many turns a trail is worth following. The default is 20.

---Keep up with the nearest leader, round corners too. When near enough it cannot act, so the next option does.
---@param given? FollowSettings
---@return Option
function roam.follow(given)
  local my = option.settings("follow", given, { leader = "ally", distance = 2, memory = 20 })
  ai.check_tag(my.leader)
  return option.make(my, {
    targets = function(me) return option.one_of(me, my, trail.leads(me, my.leader, my.memory)) end,
    run = function(me, leader)
      trail.mark(me, my.leader, leader)
      local is_in_sight = walk.cell(leader) ~= leader
      if is_in_sight and (me:adjacent(leader) or me:distance(leader) <= my.distance) then return nil end
      return walk.toward(me, leader, option.route(me, my))
    end,
  })
end

---@class ForageSettings: Settings
---@field food Selector Items, actors or tiles.
---@field action fun(me: Me, food: any): Action? What to do on reaching it. The food is a handle or a cell.
---@field beside? boolean Whether a neighbouring cell is near enough, as for water or a bush.
---@field memory? number For how many turns it remembers where food was. The default is 200.

-- A meadow has hundreds of cells, and a few are enough to offer and to come back to.
local FEW = 4

---The few of a list to offer. If `when` and `score` allow none, they are the first, which may do later.
---@param me Me
---@param settings table
---@param foods any[]
---@return any[]
local function few_of(me, settings, foods)
  local best = foods[FEW + 1] and option.best(me, settings, foods, FEW) or {}
  return best[1] and best or table.move(foods, 1, math.min(#foods, FEW), 1, {})
end

---A path cannot end in a solid tile, such as water. For food there, this is the nearest cell to reach it from.
---@param me Me
---@param food Target
---@param route? Route
---@return Pos?
local function shore(me, food, route)
  if not me:tile_is(food, "solid") then return nil end
  local cell, nearest, fewest = walk.cell(food), nil, math.huge
  for straight = 1, 4 do
    local path = me:path(cell + walk.DIRECTIONS[straight], route)
    if path and #path < fewest then
      nearest, fewest = cell + walk.DIRECTIONS[straight], #path
    end
  end
  return nearest
end

---Go to the nearest food and take it. With none in sight, go back to where it saw some.
---@param given ForageSettings
---@return Option
function roam.forage(given)
  local my = option.settings("forage", given, { food = false, action = false, beside = false, memory = 200 })
  if not my.food or type(my.action) ~= "function" then
    error("`forage` needs `food`, a tag, and `action`, a function of `me` and the food", 2)
  end
  local bucket = "saw " .. ai.check_tag(my.food)
  return option.make(my, {
    targets = function(me)
      for _, cell in ipairs(me:recall(bucket)) do
        if me:can_see(cell) then me:forget(bucket, cell) end
      end
      local things, tiles = selector.find(me, my.food)
      local found, cells = few_of(me, my, things), few_of(me, my, tiles)
      table.move(cells, 1, #cells, #found + 1, found)
      for _, food in ipairs(found) do
        me:remember(bucket, walk.cell(food), my.memory)
      end
      return found[1] and found or few_of(me, my, me:recall(bucket))
    end,
    run = function(me, food)
      local is_there = me:distance(food) == 0 or my.beside and me:adjacent(food)
      if is_there then return my.action(me, food) end
      local route = option.route(me, my)
      return walk.toward(me, my.beside and shore(me, food, route) or food, route)
    end,
  })
end

return roam
