-- Plays the adventurer when nobody else does. It knows only what `me` has seen, and uses the player's actions.

local behave = require("lib/behave")
local combat = require("lib/combat")
local inventory = require("lib/inventory")
local status = require("lib/status")
local tricks = require("lib/tricks")
local walk = require("lib/walk")
local wits = require("lib/wits")

local ROUTE = walk.THROUGH_DOORS

-- It checks again after this long, in case someone was only standing in the way.
local EXPLORED_TURNS = 50

---@param me Me
local function has_egg(me) return me:items("egg")[1] ~= nil end

---@param me Me
local function way_up(me) return me:recall("upstairs")[1] end

---Notes the stairs and the loot in sight. Memories of places stay with their level.
---@param me Me
local function look_around(me)
  for _, tag in ipairs { "stairs", "upstairs", "gate", "door" } do
    for _, cell in ipairs(me:cells(tag)) do
      me:remember(tag, cell)
    end
  end
  for _, cell in ipairs(me:recall("loot")) do
    if me:can_see(cell) then me:forget("loot", cell) end
  end
  for _, item in ipairs(me:see("loot")) do
    if item:is("egg") then me:remember("egg", item.pos) end
    if not (inventory.is_spare(me, item) or me:tile_is(item.pos, "trap") and not item:is("key")) then
      me:remember("loot", item.pos)
    end
  end
end

---A step toward a target. With no way round, it walks into whoever is there: a swap, or a blow.
---@param me Me
---@param target Target
---@return Action?
local function go(me, target) return me:step_toward(target, ROUTE) or walk.barge(me, target, ROUTE) end

---An option to use an item when a condition holds.
---@param name string
---@param tag string
---@param when fun(me: Me, item: Thing): boolean
---@return Option
local function use(name, tag, when)
  return {
    name,
    targets = function(me) return me:items(tag) end,
    when = when,
    run = function(_, item) return act.use(item) end,
  }
end

---@param gear Thing?
---@return number
local function worth(gear) return gear and (gear.bonus.attack or 0) + (gear.bonus.armour or 0) or -1 end

---The monsters in sight that are worth a fight, weakest first.
---@param me Me
---@return Thing[]
local function foes(me)
  local found = {}
  for _, other in ipairs(me:see("enemy")) do
    local is_hostile = other:is("monster") or other.mood == "hunting"
    if is_hostile and not other:is("wyrm") then found[#found + 1] = other end
  end
  table.sort(found, function(a, b) return a.hp < b.hp or a.hp == b.hp and a.id < b.id end)
  return found
end

---@param me Me
local function is_wyrm_near(me, radius)
  local wyrm = me:see("wyrm", radius)[1]
  return wyrm ~= nil and not wyrm.is_asleep
end

---@param me Me
local function is_calm(me) return me:count("monster", 3) == 0 end

---Keeps to the same pile until it is taken, since the nearest by sight can change with every step.
---@param me Me
---@return Pos[]
local function next_loot(me)
  local best = me:recall("fetching")[1]
  if best and me:remembers("loot", best) then return { best } end
  best = nil
  for _, cell in ipairs(me:recall("loot")) do
    if me:distance(cell) < me:distance(best) and (cell == me.pos or me:path(cell, ROUTE)) then best = cell end
  end
  me:forget("fetching")
  if best then me:remember("fetching", best) end
  return { best }
end

---`me:explore` also gives nil when a neighbour is in the way, so it pushes past before it calls a level done.
---@param me Me
---@return Action?
local function explore(me)
  local step = me:explore(ROUTE)
  if step then return step end
  for _, other in ipairs(me:see(nil, 1)) do
    if other.hp and not me:remembers("pushed", other) and #(me:path(other) or {}) == 1 then
      if other:is("ally") then me:remember("pushed", other, 3) end
      return act.move(other.pos - me.pos)
    end
  end
  me:remember("explored", me.pos, EXPLORED_TURNS)
  return nil
end

---The doors that it has seen, from west to east, as a round that shows it most of a level again.
---@param me Me
---@return Pos[]
local function doors_in_order(me)
  local doors = me:recall("door")
  table.sort(doors, function(a, b) return a.x < b.x or a.x == b.x and a.y < b.y end)
  return doors
end

---Whether it keeps coming back to this cell, as when the way round someone in a corridor comes and goes.
---@param me Me
---@return boolean
local function is_dithering(me)
  me:remember("trodden", me.pos, 6, "add")
  if me:ttl("trodden", me.pos) > 14 then me:remember("dithering", true, 4) end
  return me:remembers("dithering")
end

---@param foe Thing
local function is_worth_a_trick(_, foe)
  return (foe:is("monster") or foe.mood == "hunting") and not foe:is("small")
end

local escape = ai.brp {
  {
    "climb",
    when = function(me) return me:tile_is(me.pos, "upstairs") end,
    run = function() return act.climb() end,
  },
  tricks.wedge { from = "wyrm" },
  {
    "slow the wyrm",
    targets = function(me) return me:items("slowness_potion")[1] and me:see("wyrm", 4) or {} end,
    when = function(me, wyrm)
      return not (wyrm.is_asleep or status.shows(wyrm, "slow") or me:adjacent(wyrm))
        and combat.can_lob_at(me, wyrm)
    end,
    run = function(me, wyrm) return act.throw(me:items("slowness_potion")[1], wyrm.pos) end,
  },
  use("hurry", "haste_potion", function(me) return is_wyrm_near(me, 2) and not status.has(me, "haste") end),
  use(
    "smoke",
    "smoke_bomb",
    function(me) return is_wyrm_near(me, 2) and not status.has(me, "haste") and not me:cells("smoke")[1] end
  ),
  tricks.shove { when = function(me, foe) return is_worth_a_trick(me, foe) and not is_wyrm_near(me, 5) end },
  {
    "cut a way out",
    targets = foes,
    when = function(me, foe) return me:adjacent(foe) and not is_wyrm_near(me, 5) and not foe:is("gargoyle") end,
    run = function(_, foe) return act.melee(foe) end,
  },
  { "run for the stairs", targets = function(me) return { way_up(me) } end, run = go },
}

local fight = ai.brp {
  tricks.tip { when = is_worth_a_trick },
  tricks.kindle { when = is_worth_a_trick },
  tricks.shove { sidestep = 5, when = is_worth_a_trick },
  {
    "strike",
    targets = foes,
    when = function(me, foe) return me:adjacent(foe) end,
    run = function(_, foe) return act.melee(foe) end,
  },
  tricks.lob { when = function(me, foe) return is_worth_a_trick(me, foe) and foe.hp > 2 * me.attack end },
  {
    "shoot",
    targets = foes,
    when = function(me, foe)
      local is_worth_an_arrow = not (foe.is_asleep or foe:is("small") or foe:is("gargoyle"))
      return is_worth_an_arrow
        and me:items("arrows")[1] ~= nil
        and me:items("bow")[1] ~= nil
        and combat.has_clear_shot(me, foe)
    end,
    run = function(_, foe) return act.shoot(foe) end,
  },
  wits.hold_back(),
  {
    "close in",
    targets = foes,
    when = function(me, foe)
      local is_wanted = foe.is_asleep or foe:is("archer") or foe:is("warden") or foe:is("ogre")
      return is_wanted and not me:remembers("gave up on", foe)
    end,
    run = function(me, foe)
      if foe.mood == "stirring" then return act.wait() end
      -- Each step adds more than time takes away, so a chase that leads nowhere is given up.
      me:remember("chased", foe, 10, "add")
      if me:ttl("chased", foe) > 90 then me:remember("gave up on", foe, 100) end
      me:forget("quarry")
      me:remember("quarry", foe.pos, 6)
      return go(me, foe)
    end,
  },
  -- The way to a foe may lead out of sight of it.
  {
    "press on",
    targets = function(me) return me:recall("quarry") end,
    when = function(me, cell) return not me:can_see(cell) end,
    run = go,
  },
}

local delve = ai.brp {
  {
    "push past",
    targets = function(me) return is_dithering(me) and not me:nearest("wyrm") and me:see(nil, 3) or {} end,
    when = function(_, other) return other.hp ~= nil end,
    run = function(me, other)
      if me:adjacent(other) then
        me:forget("dithering")
        me:forget("trodden")
      end
      return go(me, other)
    end,
  },
  {
    "steal the egg",
    targets = function(me) return me:recall("egg") end,
    run = function(me, egg)
      local wyrm = me:nearest("wyrm")
      return wyrm and wyrm.mood == "stirring" and act.wait() or go(me, egg)
    end,
  },
  {
    "collect",
    targets = next_loot,
    run = function(me, cell) return me.pos == cell and act.take() or go(me, cell) end,
  },
  { "explore", when = function(me) return not me:remembers("explored") end, run = explore },
  behave.patrol {
    "look for the key",
    when = function(me) return me:remembers("gate") and not me:items("key")[1] end,
    points = doors_in_order,
    route = ROUTE,
  },
  {
    "go down",
    targets = function(me) return me:recall("stairs") end,
    run = function(me, stairs) return me.pos == stairs and act.descend() or go(me, stairs) end,
  },
}

return ai.drives {
  { "look around", run = look_around }, -- coverage: ignore, as it only takes notes
  wits.dodge(function(me) return me:see("ogre", 2)[1] or has_egg(me) and way_up(me) or nil end),
  wits.drink(),
  { "escape", when = has_egg, run = escape },
  { "fight", run = fight },
  use("grow", "vigour_potion", is_calm),
  use("eat", "meat", function(me, meat) return is_calm(me) and me.max_hp - me.hp >= meat.heals end),
  use("equip", "gear", function(me, gear) return worth(gear) > worth(inventory.worn(me, gear.slot)) end),
  { "delve", run = delve },
}
