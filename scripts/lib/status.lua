-- Timed statuses. Each is a fact in the bucket "statuses", so it runs out as any memory does.

local tell = require("lib/tell")

---@type table<string, { word: string, speed: number?, sight: integer?, tone: Tone?, is_quiet: boolean? }>
local EFFECTS = {
  haste = { word = "hasted", speed = 2, tone = "good" },
  slow = { word = "slowed", speed = 0.5 },
  stuck = { word = "stuck", speed = 0.34 },
  poison = { word = "poisoned" },
  light = { word = "aglow", sight = 16, tone = "good" },
  shade = { word = "shrouded", sight = 4 },
  blind = { word = "blinded", sight = 1 },
  burning = { word = "burning", tone = "bad", is_quiet = true },
  dazed = { word = "dazed", is_quiet = true },
  braced = { word = "braced", tone = "good", is_quiet = true },
}

local status = {}

---Blames the script that called this library for a wrong name.
---@param name string
local function check(name)
  if EFFECTS[name] then return end
  local names = {}
  for known in pairs(EFFECTS) do
    names[#names + 1] = known
  end
  table.sort(names)
  error(("unknown status `%s`; the statuses are %s"):format(tostring(name), table.concat(names, ", ")), 3)
end

---A dazed creature gets a brain that only waits, so that it loses even the turn that has begun.
---@param thing Thing
local function reel(thing)
  local is_dazed, own = status.has(thing, "dazed"), thing:recall("own brain")[1]
  if thing:is("player") then
    if is_dazed then thing.speed = 0 end
  elseif is_dazed and not own and thing.brain then
    thing:remember("own brain", thing.brain)
    thing.brain = "base:reeling"
  elseif own and not is_dazed then
    thing:forget("own brain")
    if thing.brain == "base:reeling" then thing.brain = own end
  end
end

---Works out speed, sight and the stat `status` afresh. The newest status decides sight.
---@param thing Thing
function status.refresh(thing)
  thing.speed, thing.sight = nil, nil
  local words, sight = {}, nil
  for _, name in ipairs(thing:recall("statuses")) do
    local effect = EFFECTS[name]
    if effect.speed then thing.speed = thing.speed * effect.speed end
    words[#words + 1], sight = effect.word, sight or effect.sight
  end
  thing.sight, thing.status = sight, words[1] and table.concat(words, ",")
  reel(thing)
end

---@param world World
---@param thing Thing
---@param name string
---@param turns integer
function status.give(world, thing, name, turns)
  check(name)
  local effect = EFFECTS[name]
  if not (effect.is_quiet or status.has(thing, name)) then
    tell.deed(world, thing, "are", " " .. effect.word .. ".", effect.tone or "warning")
  end
  thing:remember("statuses", name, turns, "max")
  world:after(turns, thing, "status_end", name, not effect.is_quiet and effect.word)
  status.refresh(thing)
end

---@param thing Thing
---@param name string
---@return boolean
function status.has(thing, name)
  check(name)
  return thing:remembers("statuses", name)
end

---As `has`, for a brain, which cannot read another's memory.
---@param thing Thing
---@param name string
---@return boolean
function status.shows(thing, name)
  check(name)
  return (thing.status or ""):find(EFFECTS[name].word, 1, true) ~= nil
end

---A status and the turns that it has left, for the status line.
---@param thing Thing
---@param name string
---@return Text
function status.badge(thing, name)
  check(name)
  local effect = EFFECTS[name]
  return tell.toned(("%s %d"):format(effect.word, thing:ttl("statuses", name)), effect.tone or "warning")
end

---@param thing Thing
---@param name string
function status.cure(thing, name)
  check(name)
  thing:forget("statuses", name)
  status.refresh(thing)
end

return status
