-- Shows what the player could do to a foe besides striking it, and what a foe could do to the player.

local combat = require("lib/combat")
local openings = require("lib/openings")
local walk = require("lib/walk")

local NEAR = 5
---A shove must do more than this to be worth a step aside.
local SLIGHT = 4
local MOST_LINES = 4
local GOOD, BAD = "cyan", "magenta"

---A diagonal has no arrow key, so it shows its letter too.
local KEYS = {
  [pos(1, 0)] = "→",
  [pos(0, 1)] = "↓",
  [pos(-1, 0)] = "←",
  [pos(0, -1)] = "↑",
  [pos(1, 1)] = "n↘",
  [pos(-1, 1)] = "b↙",
  [pos(-1, -1)] = "y↖",
  [pos(1, -1)] = "u↗",
}

---@class Hint
---@field worth number The best are listed.
---@field text Text
---@field cells Pos[] To be tinted.
---@field color Color

---@param player Thing
---@param key string
---@param opening Opening
---@return Text
local function keys(player, key, opening)
  local step = KEYS[opening.from - player.pos]
  return { step and step .. " " or "", key, " ", KEYS[opening.direction], " ", color = GOOD }
end

---@param victim Thing
---@param harm number
---@return string
local function toll(victim, harm)
  return harm >= victim.hp and ": death" or harm > 0 and (": %g"):format(harm) or ""
end

---@param opening Opening
---@param victim Thing
---@return string
local function landing(opening, victim)
  local obstacle = opening.flight.obstacle
  return (obstacle and " into " .. obstacle.name or "") .. toll(victim, opening.harm)
end

---@param opening Opening
---@return Pos
local function last_cell(opening)
  return opening.flight.stop
    or opening.flight.cells[#opening.flight.cells]
    or opening.from + opening.direction
end

---@param player Thing
---@param foe Thing
---@return Hint?
local function backstab(player, foe)
  if not (foe.is_asleep and player:adjacent(foe)) then return nil end
  local text = {
    { KEYS[foe.pos - player.pos], " ", color = GOOD },
    "backstab ",
    foe.name,
    toll(foe, combat.blow(player, foe)),
  }
  return { worth = combat.blow(player, foe), text = text, cells = { player.pos }, color = GOOD }
end

---The best shove from here, or else one step away if that is far better.
---@param player Thing
---@param foe Thing
---@return Hint?
local function shove(player, foe)
  local best, most = nil, -math.huge
  for _, cell in ipairs(player:adjacent(foe) and openings.footholds(player) or {}) do
    local opening = openings.shove(player, foe, cell)
    local worth = opening and opening.harm - (cell == player.pos and 0 or SLIGHT)
    if worth and worth > most and (cell == player.pos or worth > 0) then
      best, most = opening, worth
    end
  end
  if not best then return nil end
  local text = {
    keys(player, best.is_slam and "c" or "s", best),
    best.is_slam and "slam " or "",
    foe.name,
    landing(best, foe),
  }
  local cells = { last_cell(best), best.from ~= player.pos and best.from or nil }
  return { worth = most, text = text, cells = cells, color = GOOD }
end

---@param opening Opening
---@return Pos[]
local function burning_cells(opening)
  local cells = {}
  for cell in pairs(opening.fire) do
    cells[#cells + 1] = cell
  end
  return cells
end

---@param player Thing
---@param foe Thing
---@return Hint?
local function burn(player, foe)
  local opening, key = openings.kindle(player, foe), "e"
  for _, cell in ipairs(opening and not opening.friend and {} or openings.footholds(player)) do
    local tip = openings.tip(player, foe, cell)
    if tip then
      opening, key = tip, "s"
      break
    end
  end
  if not opening then return nil end
  local friend = opening.friend
  local risk = friend and { " and ", friend == player and "you" or friend.name, color = "red" } or ""
  local text = { keys(player, key, opening), key == "s" and "brazier on " or "burn ", foe.name, risk }
  return { worth = friend and 1 or 6, text = text, cells = burning_cells(opening), color = GOOD }
end

---@param player Thing
---@param foe Thing
---@return Hint?
local function shut_out(player, foe)
  for _, step in ipairs(foe.is_asleep and {} or walk.DIRECTIONS) do
    local door = player.pos + step
    if openings.can_shut_out(player, door, foe) then
      local text = { keys(player, "c", { from = player.pos, direction = step }), "wedge the door" }
      return { worth = 3, text = text, cells = { door }, color = GOOD }
    end
  end
  return nil
end

---The tags `shover`, `tipper` and `kindler` say which tricks a creature is known for.
---@param player Thing
---@param foe Thing
---@return Hint?
local function feared_shove(player, foe)
  local is_ready = foe:is("shover") and not foe.is_asleep and player:adjacent(foe)
  for _, cell in ipairs(is_ready and openings.footholds(foe) or {}) do
    local opening = openings.shove(foe, player, cell)
    local mark = opening and last_cell(opening)
    if
      opening
      and opening.gain > 0
      and player:can_see(mark)
      and (cell == foe.pos or opening.harm > SLIGHT)
    then
      local deed = opening.is_slam and " may slam you" or " may shove you"
      local text = { foe.name, deed, landing(opening, player), color = BAD }
      return { worth = opening.harm, text = text, cells = { mark }, color = BAD }
    end
  end
  return nil
end

---@param player Thing
---@param foe Thing
---@return Hint?
local function feared_fire(player, foe)
  if foe.is_asleep then return nil end
  local opening, deed = foe:is("kindler") and openings.kindle(foe, player), " may light your grass"
  for _, cell in ipairs(not opening and foe:is("tipper") and openings.footholds(foe) or {}) do
    opening, deed = opening or openings.tip(foe, player, cell), " may tip coals on you"
  end
  if not opening or opening.friend then return nil end
  return { worth = 8, text = { foe.name, deed, color = BAD }, cells = burning_cells(opening), color = BAD }
end

local ALWAYS = { backstab, feared_shove, feared_fire }
local AGAINST_THE_STRONG = { shove, burn, shut_out, table.unpack(ALWAYS) }

---What there is to say about the foes nearby, the weightiest first. One that a blow would kill needs no tactics.
---@param player Thing
---@return Hint[]
local function hints_for(player)
  local hints, is_marked = {}, {}
  for _, foe in ipairs(player:see("enemy", NEAR)) do
    local is_hostile = foe.hp and (foe:is("monster") or foe.mood == "hunting")
    local is_weak = is_hostile
      and foe.hp <= (player:adjacent(foe) and combat.blow(player, foe) or player.attack or 1)
    for _, find in ipairs(is_weak and ALWAYS or is_hostile and AGAINST_THE_STRONG or {}) do
      local hint = find(player, foe)
      local mark = hint and hint.color .. hint.cells[1]
      if mark and not is_marked[mark] then
        hints[#hints + 1], is_marked[mark] = hint, true
      end
    end
  end
  table.sort(hints, function(a, b) return a.worth > b.worth end)
  return hints
end

---@type View
return function(world, ui)
  local player, lines = world.player, {}
  for index, hint in ipairs(player and player.hp and hints_for(player) or {}) do
    if index > MOST_LINES then break end
    lines[index] = hint.text
    ui:fill(hint.cells, { tint = hint.color, strength = #hint.cells > 2 and 0.25 or 0.45 })
  end
  if lines[1] then ui:panel("Tactics", lines) end
end
