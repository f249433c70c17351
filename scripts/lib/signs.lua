-- How the dungeon shows a creature's state: by the colour of its glyph, and by a badge on its sprite.
local wits = require("lib/wits")

---@class MoodSign
---@field color string
---@field badge string A sprite.

local ASLEEP = { color = "blue", badge = "moods/asleep" }
local HUNTING = { color = "red", badge = "moods/hunting" }
local FLEEING = { color = "cyan", badge = "moods/fleeing" }

local signs = {}

---The moods that are not listed here are shown only as a word.
---@type table<string, MoodSign?>
signs.MOODS = {
  asleep = ASLEEP,
  dozing = ASLEEP,
  stirring = { color = "light_blue", badge = "moods/stirring" },
  hunting = HUNTING,
  flanking = HUNTING,
  ["winding up"] = HUNTING,
  searching = { color = "yellow", badge = "moods/searching" },
  fleeing = FLEEING,
  ["fetching help"] = FLEEING,
}

---A warning colour, or nil if the creature is healthy.
---@param creature Thing
---@return string?
function signs.wound_color(creature)
  local health = wits.health(creature)
  return health <= 0.3 and "red" or health <= 0.6 and "orange" or nil
end

return signs
