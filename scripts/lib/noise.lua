-- Sound goes round corners, and a closed door muffles it. Hearers remember it in the bucket "noises".
--
-- A quiet noise makes a sleeper stir, and a second one wakes it unless it has had time to settle.

local combat = require("lib/combat")
local tell = require("lib/tell")
local walk = require("lib/walk")

local LOUD = 6
local SETTLING_TURNS = 3
local NOISE_TURNS = 40
local KEENEST_EARS = 6
local MUFFLED = { costs = { closed_door = 1, trap = 1, web = 1, water = 1, puffball = 1, flames = 1 } }

local noise = {}

---@param sleeper Thing
function noise.lull(sleeper)
  sleeper.is_asleep, sleeper.brain = true, "base:sleeper"
  sleeper:forget("noises")
end

---Wakes a creature, and gives it a place to look into.
---@param world World
---@param hearer Thing
---@param at Pos
function noise.alert(world, hearer, at)
  if hearer.is_asleep then
    hearer.is_asleep, hearer.brain = false, nil
    tell.deed(world, hearer, "wake", "!", "warning")
  end
  hearer:forget("noises")
  hearer:remember("noises", at, NOISE_TURNS)
end

---@param world World
---@param from Pos
---@param hearer Thing
---@param reach number
---@return boolean
local function carries(world, from, hearer, reach)
  local path = walk.gap(from, hearer.pos) <= reach and world:path(from, hearer, MUFFLED)
  if not path then return false end
  for _, cell in ipairs(path) do
    reach = reach - (world:tile_is(cell, "closed_door") and 4 or 1)
  end
  return reach >= 0
end

---@param world World
---@param at Pos
---@param loudness number How many steps it carries.
---@param about? Pos Where it sends its hearers, if not to itself.
function noise.make(world, at, loudness, about)
  if loudness <= 0 then return end
  for _, hearer in ipairs(combat.creatures_near(world, at, loudness + KEENEST_EARS)) do
    if hearer.ears and carries(world, at, hearer, loudness + hearer.ears) then
      if hearer.is_asleep and loudness < LOUD and not hearer:remembers("stirring") then
        hearer:remember("stirring", true, SETTLING_TURNS)
        tell.deed(world, hearer, "stir", ". Wait two turns, and it will settle.", "story")
      else
        noise.alert(world, hearer, about or at)
      end
    end
  end
end

return noise
