-- Knocking a creature back. Actions, brains and the screen all ask `knock.foresee`, so they agree.

local combat = require("lib/combat")
local effects = require("lib/effects")
local fire = require("lib/fire")
local missile = require("lib/missile")
local noise = require("lib/noise")
local status = require("lib/status")
local tell = require("lib/tell")

local DISTANCE = 3
local DAZED_TURNS = 2
local BRACED_TURNS = 6

---What ends a flight early, and dazes the one who flies.
---@class Obstacle
---@field tag? string Its tile's tag.
---@field name string
---@field harm number All that it takes from a victim in the end.
---@field impact? number The part of that which the collision does. The tile's own rules do the rest.

---@type Obstacle[]
local OBSTACLES = {
  { tag = "water", name = "water", harm = 10, impact = 10 },
  { tag = "brazier", name = "brazier", harm = 10, impact = 2 },
  { tag = "spike_trap", name = "spikes", harm = 8 },
  { tag = "flames", name = "flames", harm = 8 },
  { tag = "puffball", name = "puffball", harm = 6 },
  { tag = "web", name = "web", harm = 0 },
}
local WALL = { name = "wall", harm = 2, impact = 2 }
local COLLISION = 4
local BRITTLENESS = 4

local knock = {}

---What a slammed door takes from its victim, besides all that the flight does.
---@param slammer Thing
---@param victim Thing
---@return number
function knock.slam_harm(slammer, victim) return combat.blow(slammer, victim) + 2 end

---@class Flight
---@field cells Pos[] Those that the victim crosses. It ends in the last.
---@field stop? Pos Where it meets an obstacle.
---@field obstacle? Obstacle
---@field other? Thing The obstacle, if that is a creature. It is hurt and dazed too.

---Why a creature cannot be knocked back, if it cannot.
---@param victim Thing
---@return string?
function knock.refusal(victim)
  if victim:is("heavy") then return "the " .. victim.name .. " is too heavy to move" end
  return status.shows(victim, "braced") and "the " .. victim.name .. " is braced, after the last shove" or nil
end

---@param map World|Me
---@param cell Pos
---@return Obstacle?
local function obstacle_at(map, cell)
  for _, obstacle in ipairs(OBSTACLES) do
    if map:tile_is(cell, obstacle.tag) then return obstacle end
  end
  return map:tile_is(cell, "solid") and WALL or nil
end

---Where a creature would go if it were knocked in a direction.
---@param map World|Me
---@param from Pos Where it stands.
---@param direction Pos
---@param others Thing[] Those who may be in the way.
---@return Flight
function knock.foresee(map, from, direction, others)
  local cells = {}
  for step = 1, DISTANCE do
    local cell = from + direction * step
    if not missile.reaches(map, cell - direction, cell) then
      return { cells = cells, stop = cell, obstacle = WALL }
    end
    for _, other in ipairs(others) do
      if other.pos == cell and other.hp then
        -- The hound is always at the player's back, so it breaks the fall instead.
        if other:is("hound") then return { cells = cells } end
        local obstacle = { name = other.name, harm = COLLISION, impact = COLLISION }
        return { cells = cells, stop = cell, obstacle = obstacle, other = other }
      end
    end
    if not map:tile_is(cell, "solid") then cells[step] = cell end
    local obstacle = obstacle_at(map, cell)
    if obstacle then return { cells = cells, stop = cell, obstacle = obstacle } end
  end
  return { cells = cells }
end

---What a collision takes from a creature. Stone cracks, and sinks.
---@param obstacle Obstacle
---@param victim Thing
---@return number
local function impact(obstacle, victim)
  if not victim:is("stone") then return obstacle.impact or 0 end
  return obstacle.tag == "water" and victim.hp or (obstacle.impact or 0) * BRITTLENESS
end

---What a flight would take from its victim in the end.
---@param flight Flight
---@param victim Thing
---@return number
function knock.harm(flight, victim)
  local obstacle = flight.obstacle
  if not obstacle then return 0 end
  local is_spared = victim:is("stone") and obstacle.tag ~= "spike_trap"
  return is_spared and impact(obstacle, victim) or obstacle.harm
end

---@param world World
---@param victim Thing
---@param pusher Thing
---@param direction Pos
---@param flight Flight
local function collide(world, victim, pusher, direction, flight)
  local obstacle, other = assert(flight.obstacle, "it met nothing"), flight.other
  local is_water = obstacle.tag == "water"
  if is_water then status.cure(victim, "burning") end
  if obstacle.impact then
    combat.harm(world, victim, pusher, impact(obstacle, victim), is_water and "water" or "impact")
  end
  if other and other.exists then
    combat.harm(world, other, pusher, impact(obstacle, other), "impact")
    if other.exists and not knock.refusal(other) then
      status.give(world, other, "braced", BRACED_TURNS)
      status.give(world, other, "dazed", DAZED_TURNS)
    end
  elseif obstacle.tag == "brazier" then
    fire.topple(world, victim.pos + direction, direction)
    if victim.exists then fire.scorch(world, victim) end
  end
end

---Knocks a creature away from its neighbour. It is braced for a while afterwards.
---@param world World
---@param victim Thing
---@param pusher Thing
---@param verb string For the log.
function knock.back(world, victim, pusher, verb)
  local direction = victim.pos - pusher.pos
  local flight =
    knock.foresee(world, victim.pos, direction, combat.creatures_near(world, victim.pos, DISTANCE))
  local into = flight.other and tell.the(world, flight.other)
    or flight.obstacle and "the " .. flight.obstacle.name
  tell.clash(
    world,
    pusher,
    verb,
    victim,
    into and " into " .. into .. "!" or " back.",
    victim:is("hero") and "warning" or nil
  )
  effects.fly(world, flight.cells, victim.glyph, victim.color, victim.sprite)
  if flight.stop then effects.flash(world, flight.stop, "white") end
  if victim.ears then noise.alert(world, victim, pusher.pos) end
  world:emit(
    victim,
    "knock",
    pusher,
    flight.obstacle and (flight.obstacle.tag or flight.other and "creature" or "wall")
  )
  status.give(world, victim, "braced", BRACED_TURNS)
  if flight.obstacle then status.give(world, victim, "dazed", DAZED_TURNS) end
  for _, cell in ipairs(flight.cells) do
    if not (victim.exists and world:place(victim, cell)) then return end
  end
  if flight.obstacle and victim.exists then collide(world, victim, pusher, direction, flight) end
  if flight.obstacle and victim.exists and victim == world.player then
    tell.say(world, "You are dazed, and lose a turn.", "warning")
  end
end

return knock
