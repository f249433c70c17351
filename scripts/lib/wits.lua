-- Options that the dungeon's creatures share, beyond those of lib/behave.

local behave = require("lib/behave")
local hazard = require("lib/hazard")
local walk = require("lib/walk")

local wits = {}

---For those with hands: they open doors, and never look at the floor.
---@type Route
wits.HEEDLESS = { costs = { closed_door = 2, trap = 1, puffball = 1 } }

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

---Step out of fire, gas and the line of a blow: toward a goal, if there is one.
---@param goal? fun(me: Me): Target?
---@param score? number For `ai.utility`.
---@return Option
function wits.dodge(goal, score)
  return {
    "dodge",
    score = score,
    when = function(me) return hazard.at(me, me.pos) > 0 end,
    run = function(me)
      local toward = walk.cell(goal and goal(me)) or me.pos
      local best, least, nearest = nil, hazard.at(me, me.pos), 0
      for _, step in ipairs(hazard.free_steps(me)) do
        local danger, gap = hazard.at(me, me.pos + step), walk.gap(me.pos + step, toward)
        if danger < least or danger == least and gap < nearest then
          best, least, nearest = step, danger, gap
        end
      end
      return best and act.move(best)
    end,
  }
end

---Wait at the edge of fire or gas, rather than walk back into it.
---@return Option
function wits.hold_back()
  return {
    "hold back",
    when = function(me)
      local here = me.pos
      for _, step in ipairs(walk.DIRECTIONS) do
        local cell = here + step
        if me:tile_is(cell, "flames") or me:amount("poison gas", cell) > 0 then return true end
      end
      return false
    end,
    run = act.wait,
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
