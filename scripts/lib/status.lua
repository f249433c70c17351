-- Timed statuses. Each is a fact in the bucket "statuses", so it runs out as any memory does.

local tell = require("lib/tell")

---@type table<string, { word: string, speed: number?, sight: integer? }>
local EFFECTS = {
  haste = { word = "hasted", speed = 2 },
  slow = { word = "slowed", speed = 0.5 },
  stuck = { word = "stuck", speed = 0.34 },
  poison = { word = "poisoned" },
  light = { word = "aglow", sight = 16 },
  shade = { word = "shrouded", sight = 4 },
  blind = { word = "blinded", sight = 1 },
}

local status = {}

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
end

---@param world World
---@param thing Thing
---@param name string
---@param turns integer
function status.give(world, thing, name, turns)
  if not status.has(thing, name) then tell.deed(world, thing, "are", " " .. EFFECTS[name].word .. ".") end
  thing:remember("statuses", name, turns, "max")
  world:after(turns, thing, "status_end", name, EFFECTS[name].word)
  status.refresh(thing)
end

---@param thing Thing
---@param name string
---@return boolean
function status.has(thing, name) return thing:remembers("statuses", name) end

return status
