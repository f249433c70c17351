-- A game rule that shows what each creature is up to, as a word and a colour, from the option that it last chose.

local signs = require("lib/signs")

---The names of the options that show each mood. Another pack's creature joins in by using them.
local OPTIONS = {
  hunting = {
    "attack",
    "bite",
    "snap",
    "chase",
    "shoot",
    "find a shot",
    "keep distance",
    "hex",
    "pounce",
    "track",
    "swarm",
    "creep",
    "unleash",
    "shove",
    "tip",
    "kindle",
    "lob",
    "punch",
  },
  flanking = { "flank" },
  ["winding up"] = { "wind up" },
  searching = { "search", "investigate", "look about", "lead them back" },
  fleeing = { "flee", "skulk", "bolt", "wedge" },
  ["fetching help"] = { "fetch help" },
  helping = { "heal", "hasten" },
  wary = { "balk", "hold back", "dodge" },
  scheming = { "fetch a potion", "fetch a bow", "fetch arrows", "fetch a sword" },
  working = { "go to a brazier", "tend", "go to bed" },
  praying = { "pray" },
  dozing = { "doze" },
  patrolling = { "patrol" },
  eating = { "eat", "graze" },
  stalking = { "stalk" },
  frozen = { "freeze" },
  lurking = { "weave" },
  smitten = { "infatuation" },
  staying = { "stay" },
  resting = { "rest", "lick its wounds" },
}

local MOODS = {}
for mood, names in pairs(OPTIONS) do
  for _, name in ipairs(names) do
    MOODS[name] = mood
  end
end

---The deepest option that shows a mood decides.
---@param creature Thing
---@return string?
local function mood_of(creature)
  if creature.is_asleep then return creature:remembers("stirring") and "stirring" or "asleep" end
  local choice = creature.choice or ""
  local mood = MOODS[choice]
  -- Most choices are one name, and this runs for every creature in every turn.
  if not choice:find("/", 1, true) then return mood end
  for name in choice:gmatch("[^/]+") do
    mood = MOODS[name] or mood
  end
  return mood
end

---@type Rules
return {
  on_turn = function(world)
    local player = world.player
    for _, thing in ipairs(world:all()) do
      if thing == player then
        thing.color = signs.wound_color(thing)
      elseif thing.hp then
        local mood = mood_of(thing)
        local sign, before = signs.MOODS[mood], signs.MOODS[thing.mood]
        -- Only on a change, so that another rule's colour lasts.
        if sign ~= before and not thing:is("hero") then thing.color = sign and sign.color end
        thing.mood = mood
      end
    end
  end,
}
