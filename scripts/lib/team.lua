-- Behaviours that work through a team's memory. A creature needs a `team` to use them.

local option = require("lib/option")
local trail = require("lib/trail")
local walk = require("lib/walk")

-- A claim expires unless it is renewed, so a dead or distracted creature does not keep a side.
local CLAIM_TURNS = 3

-- Those who answer a call cannot all stand on the spot.
local NEAR_ENOUGH = 3

local team = {}

---@class CallSettings: Settings
---@field about? Selector The default is "enemy".
---@field memory? number For how many turns the call is remembered. The default is 20.
---@field action? fun(me: Me, threat: Thing): Action? The cry itself: a wait, unless this says otherwise.

---Spend a turn telling the team where a threat is. Without `every`, it calls once in ten turns.
---@param given? CallSettings
---@return Option
function team.call_for_help(given)
  local my = option.settings("call for help", given, {
    about = "enemy",
    memory = 20,
    action = act.wait,
  })
  ai.check_tag(my.about)
  my.every = my.every or 10
  return option.make(my, {
    targets = function(me) return option.one_of(me, my, trail.look(me, my.about)) end,
    run = function(me, threat)
      me.shared:remember("calls", threat.pos, my.memory)
      return my.action(me, threat)
    end,
  })
end

---@class AnswerSettings: Settings
---@field range? number How far it hears, through walls too. The default is 20.

---Go to where the team's latest call for help was about.
---@param given? AnswerSettings
---@return Option
function team.answer_call(given)
  local my = option.settings("answer call", given, { range = 20 })
  return option.make(my, {
    targets = function(me)
      local heard = {}
      for _, cell in ipairs(me.shared:recall("calls")) do
        local has_come = me:distance(cell) <= NEAR_ENOUGH and me:can_see(cell)
        if has_come then me:remember("answered", cell, me.shared:ttl("calls", cell)) end
        local is_news = not me:remembers("answered", cell)
        -- The way there may lead out of earshot, and must not then be given up.
        if is_news and (me:distance(cell) <= my.range or me:remembers("answering", cell)) then
          heard[#heard + 1] = cell
        end
      end
      return heard
    end,
    run = function(me, cell)
      me:remember("answering", cell, CLAIM_TURNS)
      return walk.toward(me, cell, option.route(me, my))
    end,
  })
end

---The sides from which a blow reaches a cell, by the rule of `me:adjacent`.
---@param me Me
---@param cell Pos
---@return table<Pos, boolean>
local function sides_in_reach(me, cell)
  local has_diagonals = false
  for diagonal = 5, 8 do
    has_diagonals = has_diagonals or me:adjacent(me.pos + walk.DIRECTIONS[diagonal])
  end
  local sides = {}
  for index, side in ipairs(walk.DIRECTIONS) do
    local is_sealed = me:tile_is(cell + pos(side.x, 0), "solid")
      and me:tile_is(cell + pos(0, side.y), "solid")
    sides[side] = index <= 4 or has_diagonals and not is_sealed
  end
  return sides
end

---The sides of the prey, as directions from it, that allies stand on or have claimed; and its own claim.
---@param me Me
---@param prey Thing
---@return table<Pos, boolean> taken
---@return Pos? own
local function claims(me, prey)
  local taken, own, is_beside = {}, nil, {}
  for _, ally in ipairs(me:see("ally")) do
    is_beside[ally] = walk.gap(ally.pos, prey.pos) == 1
    if is_beside[ally] then taken[ally.pos - prey.pos] = true end
  end
  for _, claim in ipairs(me.shared:recall("flanks")) do
    if claim.who == me then
      me.shared:forget("flanks", claim)
      own = claim.prey == prey and claim.side or own
    -- It gives way only to lower ids, so that two who claim at once do not both move off.
    elseif claim.prey == prey and claim.who.id < me.id and not is_beside[claim.who] then
      taken[claim.side] = true
    end
  end
  return taken, own
end

---The free sides, best first: far from those that are taken, and then near to it.
---@param me Me
---@param prey Thing
---@param in_reach table<Pos, boolean>
---@return Pos[]
local function sides_to_try(me, prey, in_reach)
  local taken, own = claims(me, prey)
  local sides, worth = {}, {}
  for _, side in ipairs(walk.DIRECTIONS) do
    if not taken[side] and in_reach[side] and not me:tile_is(prey.pos + side, "solid") then
      local room = 8
      for other in pairs(taken) do
        room = math.min(room, (side.x - other.x) ^ 2 + (side.y - other.y) ^ 2)
      end
      sides[#sides + 1] = side
      worth[side] = room + (side == own and 0.5 or 0) - me:distance(prey.pos + side) / 100
    end
  end
  table.sort(sides, function(a, b) return worth[a] > worth[b] end)
  return sides
end

---@class FlankSettings: Settings
---@field prey? Selector The default is "enemy".
---@field detour? number How many steps out of its way it will go. The default is 8.

---Claim a side of the prey away from the allies' sides, and go round to it, keeping out of reach.
---It cannot act once it is beside the prey, or if no side is free: put `attack` and `chase` with it.
---@param given? FlankSettings
---@return Option
function team.flank(given)
  local my = option.settings("flank", given, { prey = "enemy", detour = 8 })
  ai.check_tag(my.prey)
  return option.make(my, {
    targets = function(me) return option.one_of(me, my, trail.look(me, my.prey)) end,
    run = function(me, prey)
      if me:adjacent(prey) then return nil end
      local usual = option.route(me, my) or {}
      ---@type table<any, any>, table<Pos, boolean>
      local avoid, in_reach = { [prey.pos] = true }, sides_in_reach(me, prey.pos)
      for key, value in pairs(usual.avoid or {}) do
        avoid[key] = value
      end
      for _, side in ipairs(walk.DIRECTIONS) do
        avoid[prey.pos + side] = avoid[prey.pos + side] or in_reach[side]
      end
      local route = table.clone(usual)
      route.avoid = avoid
      for _, side in ipairs(sides_to_try(me, prey, in_reach)) do
        local cell = prey.pos + side
        avoid[cell] = false
        local path = me:path(cell, route)
        if path and #path <= walk.gap(me.pos, cell) + my.detour then
          me.shared:remember("flanks", { who = me, prey = prey, side = side }, CLAIM_TURNS)
          return walk.toward(me, cell, route)
        end
        avoid[cell] = true
      end
      return nil
    end,
  })
end

return team
