-- Options that the dungeon's creatures share, beyond those of lib/behave.

local behave = require("lib/behave")
local walk = require("lib/walk")

local wits = {}

---For those with hands: they open doors, and never look at the floor.
---@type Route
wits.HEEDLESS = { costs = { closed_door = 2, trap = 1 } }

---@param me Me
---@return boolean
function wits.sees_hero(me) return me:count("hero") > 0 end

---@param creature Thing
---@return number share From 0 to 1.
function wits.health(creature) return creature.hp / (creature.max_hp or creature.hp) end

---Go to the latest noise, and stop to listen on getting there, or on finding no way.
---@param route? Route|fun(me: Me): Route
---@param score? number For `ai.utility`.
---@return Option
function wits.investigate(route, score)
  return {
    "investigate",
    score = score,
    targets = function(me) return me:recall("noises") end,
    run = function(me, noise)
      local way = type(route) == "function" and route(me) or route --[[@as Route?]]
      local step = not me:adjacent(noise) and walk.toward(me, noise, way)
      if not step then me:forget("noises") end
      return step or act.wait()
    end,
  }
end

---Drink a potion of healing when badly hurt.
---@return Option
function wits.drink()
  return {
    "drink",
    targets = function(me) return me:items("healing_potion") end,
    when = function(me) return wits.health(me) <= 0.4 end,
    run = function(_, potion) return act.use(potion) end,
  }
end

---Step off a cell that a blow is about to fall on: toward a goal, if there is one.
---@param goal? fun(me: Me): Target?
---@return Option
function wits.dodge(goal)
  return {
    "dodge",
    when = function(me) return me:tile_is(me.pos, "peril") end,
    run = function(me)
      local taken, best, least = {}, nil, math.huge
      for _, other in ipairs(me:see(nil, 1)) do
        taken[other.pos] = other.hp ~= nil
      end
      local toward = walk.cell(goal and goal(me)) or me.pos
      for _, step in ipairs(walk.DIRECTIONS) do
        local cell = me.pos + step
        local is_safe = not (taken[cell] or me:tile_is(cell, "peril") or me:tile_is(cell, "trap"))
        if is_safe and walk.gap(cell, toward) < least and #(me:path(cell) or {}) == 1 then
          best, least = step, walk.gap(cell, toward)
        end
      end
      return best and act.move(best)
    end,
  }
end

---Strike a hero within reach, or else close in on one.
---@param route? Route
---@return Node
function wits.brawl(route)
  return ai.brp { behave.attack { prey = "hero" }, behave.chase { prey = "hero", route = route } }
end

---Mostly stand about, so that groups stay together and the player can plan.
---@param score? number For `ai.utility`.
---@return Option
function wits.loiter(score)
  return {
    "loiter",
    score = score,
    run = function(me) return math.random() < 0.3 and me:wander() or act.wait() end,
  }
end

return wits
