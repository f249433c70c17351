-- A glyph shows a creature's mood by its colour. A sprite has colours of its own, so it wears a badge.

local BADGES = {
  asleep = "moods/asleep",
  dozing = "moods/asleep",
  stirring = "moods/stirring",
  hunting = "moods/hunting",
  flanking = "moods/hunting",
  ["winding up"] = "moods/hunting",
  searching = "moods/searching",
  fleeing = "moods/fleeing",
  ["fetching help"] = "moods/fleeing",
}

---@type View
return function(world, ui)
  for _, thing in ipairs(world:all()) do
    local badge = BADGES[thing.mood]
    if badge and thing.sprite and not thing:is("hero") then ui:cell(thing.pos, { sprite = badge }) end
  end
end
