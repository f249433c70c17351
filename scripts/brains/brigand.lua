-- The brigand plans. It is told only what each action needs, gives and costs, and works out the rest:
-- whether a bow and arrows that lie about are worth the walk, or a potion is.

local combat = require("lib/combat")
local goap = require("lib/goap")
local inventory = require("lib/inventory")
local walk = require("lib/walk")
local wits = require("lib/wits")

-- What each way of fighting is worth, in steps that it would walk to avoid it.
local FISTS, BLADE, ARROW = 12, 6, 1

---@param tag string
---@return fun(me: Me): boolean
local function carries(tag)
  return function(me) return me:items(tag)[1] ~= nil end
end

---@param me Me
---@param tag string
---@return Thing?
local function find(me, tag)
  local item = me:nearest(tag)
  -- A wall that hides it for a step must not change the plan.
  if item then
    me:forget(tag)
    me:remember(tag, item.pos, 10)
  end
  return item
end

---An action that picks up the nearest item with a tag.
---@param name string
---@param tag string
---@param fact string
---@return GoapAction
local function fetch(name, tag, fact)
  return {
    name,
    gives = { [fact] = true },
    cost = function(me) return (find(me, tag) or me:remembers(tag)) and 1 + me:distance(me:recall(tag)[1]) end,
    run = function(me)
      local cell = me:recall(tag)[1]
      if me.pos ~= cell then return walk.toward(me, cell, wits.HEEDLESS) end
      me:forget(tag)
      return me:count(tag, 0) > 0 and act.take()
    end,
  }
end

---@param me Me
local function hero(me) return me:nearest("hero") end

---@param me Me
local function strike(me) return act.melee(hero(me)) end

local planner = goap.planner {
  facts = {
    is_well = function(me) return wits.health(me) > 0.5 end,
    has_potion = carries("healing_potion"),
    has_bow = carries("bow"),
    has_arrows = carries("arrows"),
    has_blade = function(me) return inventory.worn(me, "hand") end,
    is_close = function(me) return me:adjacent(hero(me)) end,
    has_shot = function(me) return hero(me) and combat.has_clear_shot(me, hero(me)) end,
    has_won = false,
  },
  goals = {
    { "recover", wants = { is_well = true } },
    { "rob", wants = { has_won = true }, when = wits.sees_hero },
  },
  actions = {
    fetch("fetch a potion", "healing_potion", "has_potion"),
    fetch("fetch a bow", "bow", "has_bow"),
    fetch("fetch arrows", "arrows", "has_arrows"),
    fetch("fetch a sword", "sword", "has_blade"),
    {
      "drink",
      needs = { has_potion = true },
      gives = { is_well = true },
      run = function(me) return act.use(me:items("healing_potion")[1]) end,
    },
    {
      "chase",
      gives = { is_close = true },
      cost = function(me) return me:distance(hero(me)) end,
      run = function(me) return walk.toward(me, hero(me), wits.HEEDLESS) end,
    },
    {
      "shoot",
      needs = { has_bow = true, has_arrows = true, has_shot = true, is_close = false },
      gives = { has_won = true },
      cost = ARROW,
      run = function(me) return act.shoot(hero(me)) end,
    },
    {
      "attack",
      needs = { is_close = true, has_blade = true },
      gives = { has_won = true },
      cost = BLADE,
      run = strike,
    },
    { "punch", needs = { is_close = true }, gives = { has_won = true }, cost = FISTS, run = strike },
  },
}

return ai.brp { wits.dodge(), { "plan", run = planner }, wits.investigate(wits.HEEDLESS), wits.loiter() }
