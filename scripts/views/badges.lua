-- A glyph shows a creature's mood by its colour. A sprite has colours of its own, so it wears a badge.

local signs = require("lib/signs")

---@type View
return function(world, ui)
  for _, thing in ipairs(world:all()) do
    local sign = signs.MOODS[thing.mood]
    if sign and thing.sprite and not thing:is("hero") then ui:cell(thing.pos, { sprite = sign.badge }) end
  end
end
