-- The archer weighs room against a shot, and never looses an arrow through a friend.

local behave = require("lib/behave")
local combat = require("lib/combat")
local tricks = require("lib/tricks")
local wits = require("lib/wits")

local ROOM = 4
local ROUTE = wits.HEEDLESS

---@param me Me
local function heroes(me) return me:see("hero") end

---@param me Me
local function has_arrows(me) return me:items("arrows")[1] ~= nil end

---The nearest cell in sight that has a clear line to a target, and is not too close to it.
---@param me Me
---@param target Thing
---@return Pos?
local function vantage(me, target)
  for _, cell in ipairs(me:cells("floor")) do
    local offset = cell - target.pos
    local range = math.sqrt(offset.x ^ 2 + offset.y ^ 2)
    local is_in_band = cell ~= me.pos and range >= ROOM and range <= me.sight
    if is_in_band and combat.first_in_line(me, target.pos, cell) == target then return cell end
  end
  return nil
end

return ai.utility {
  wits.dodge(nil, 1),
  tricks.kindle { prey = "player", score = 0.95 },
  tricks.shove { prey = "player", score = 0.95 },
  -- It turns to shoot between retreats, or it would run for ever from anyone as fast.
  behave.keep_distance {
    from = "hero",
    least = ROOM,
    route = ROUTE,
    score = function(me) return has_arrows(me) and (me:remembers("has shot") and 0.9 or 0.6) end,
  },
  {
    "shoot",
    targets = heroes,
    score = function(me, hero)
      local can_shoot = has_arrows(me) and not me:adjacent(hero) and combat.has_clear_shot(me, hero)
      return can_shoot and (hero:is("player") and 0.8 or 0.7)
    end,
    run = function(me, hero)
      me:remember("has shot", true, 4)
      return act.shoot(hero)
    end,
  },
  behave.attack { prey = "hero", score = 0.5 },
  {
    "find a shot",
    targets = function(me) return { me:nearest("hero") } end,
    score = function(me) return has_arrows(me) and 0.4 end,
    run = function(me, hero) return me:step_toward(vantage(me, hero), ROUTE) or act.wait() end,
  },
  behave.chase { prey = "hero", route = ROUTE, score = 0.3 },
  wits.investigate(ROUTE, 0.2),
  wits.loiter(0.1),
}
