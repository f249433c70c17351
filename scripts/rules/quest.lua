-- A game rule for the way down and the way back: arrivals, the hound, the egg, and the wyrm's pursuit.

local journey = require("lib/journey")
local noise = require("lib/noise")
local tell = require("lib/tell")

local OMENS = {
  ["base:halls"] = "Bring back the wyrm's egg, from six levels down. Blue marks a sleeper: creep up.",
  ["base:warren"] = "The warren. Spikes everywhere, and small feet running to tell someone.",
  ["base:cave"] = "The caves. Deer graze among the ferns, and wolves hunt in packs.",
  ["base:crypt"] = "The crypt. The way down is locked, and the guards are listening.",
  ["base:temple"] = "The temple, where the horde keeps its cleverest and its biggest.",
  ["base:lair"] = "The lair. Something vast is breathing slowly. Tread softly.",
}

---Who lies in wait on the way back, at each depth.
local AMBUSHES = {
  { "ogre", "archer" },
  { "kobold", "kobold", "kobold" },
  { "wolf", "wolf" },
  { "guard", "gargoyle" },
  { "orc_veteran", "archer" },
}

local TURNS_TO_MISS_THE_EGG = 12
local LEAST_HEAD_START, MOST_HEAD_START = 5, 14
local HOUND_GROWTH = 3
local SHARE_HEALED = 0.5

---@param world World
---@param player Thing
local function break_new_ground(world, player)
  world.vars.deepest = journey.depth(world)
  world:set_tile(player.pos, "upstairs")
  world.vars["way up " .. world.level] = player.pos
  tell.say(world, OMENS[world.level] or "You go down the stairs.", "story")
  if player.hp < player.max_hp then
    player.hp = math.min(player.hp + math.ceil(player.max_hp * SHARE_HEALED), player.max_hp)
    tell.say(world, "You catch your breath on the stairs, and feel better.", "good")
  end
end

---@param world World
---@param player Thing
local function lay_ambush(world, player)
  local depth = journey.depth(world)
  if depth >= (world.vars.last_ambush or math.huge) then return end
  world.vars.last_ambush = depth
  local way = world:path(player, world.vars["way up " .. world.level], { costs = { closed_door = 1 } }) or {}
  for _, kind in ipairs(#way > 12 and AMBUSHES[depth] or {}) do
    journey.spawn_near(world, kind, way[math.floor(#way * 0.7)], { sleepy = 0 })
  end
  local bearing = tell.bearing(player.pos, way[#way] or player.pos)
  tell.say(world, ("The way up is to the %s, and word of the theft has gone ahead."):format(bearing), "story")
end

---@type Rules
return {
  on_start = function(world)
    local player, top = world.player, world.params.levels[1]
    -- A scenario's own map is no part of the quest.
    if not player or world.level:find(":scenario %d") then return end
    if not journey.is_at_top(world) then
      return print(("There is no way out: `start` is not `%s`, the first of `levels`."):format(top))
    end
    break_new_ground(world, player)
    journey.spawn_near(world, "hound", player.pos)
    tell.say(world, "Every creature here thinks in Lua. Press ? for the keys.", "aside")
  end,

  -- The wyrm does not travel with the player. It is on no level while it squeezes up the stairs.
  on_depart = function(world)
    local player = assert(world.player, "only a player travels")
    local wyrm = world:all("wyrm")[1]
    if wyrm and player:items("egg")[1] then
      local lead = wyrm.is_asleep and MOST_HEAD_START or math.ceil(wyrm:distance(player))
      world.vars.head_start = math.max(LEAST_HEAD_START, math.min(lead + 3, MOST_HEAD_START))
      world.vars.wyrm = { hp = wyrm.hp, max_hp = wyrm.max_hp, sleepy = 0 }
      world:remove(wyrm)
    end
  end,

  on_arrive = function(world, _, is_down)
    local player, vars = assert(world.player, "only a player travels"), world.vars
    if journey.depth(world) > (vars.deepest or 1) then
      break_new_ground(world, player)
      for _, hound in ipairs(world:all("hound")) do
        hound.max_hp = (hound.max_hp or hound.hp) + HOUND_GROWTH
      end
    else
      world:say(("You %s to level %d."):format(is_down and "go down" or "climb", journey.depth(world)))
      if player:items("egg")[1] then lay_ambush(world, player) end
    end
    -- A save of format 1 that was made on the stairs holds the hound as its stats.
    if vars.hound then journey.spawn_near(world, "hound", player.pos, vars.hound) end
    vars.hound, vars.arrived = nil, world.turn
    if vars.wyrm then world:after(vars.head_start, nil, "pursue", world.turn, player.pos) end
  end,

  on_pursue = function(world, _, arrived, stairs)
    if arrived ~= world.vars.arrived then return end
    journey.spawn_near(world, "wyrm", stairs, world.vars.wyrm)
    world.vars.wyrm = nil
    tell.say(world, "The stairs crack behind you. The wyrm is here!", "bad")
  end,

  on_take = function(world, item, taker)
    if not item:is("egg") or world.vars.is_egg_taken then return end
    world.vars.is_egg_taken = true
    tell.say(world, "Now for the daylight. The wyrm will soon miss its egg: run!", "story")
    world:after(TURNS_TO_MISS_THE_EGG, nil, "miss_egg", taker.pos)
  end,

  on_miss_egg = function(world, _, nest)
    for _, wyrm in ipairs(world:all("wyrm")) do
      tell.say(world, "A roar shakes the dust from the roof.", "warning")
      noise.alert(world, wyrm, nest)
    end
  end,

  on_hurt = function(world, victim)
    if victim.exists or not victim:is("wyrm") then return end
    world.vars.is_wyrm_slain = true
    tell.say(world, "The wyrm crashes down, and the whole dungeon falls silent.", "story")
  end,
}
