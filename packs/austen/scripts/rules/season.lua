-- Arranges engagements, announces weddings, and ends the season when no match is left to make.

local society = require("lib/society")

---@param world World
---@param tag string
---@return boolean
local function is_any_hopeful(world, tag)
  for _, person in ipairs(world:all(tag)) do
    if not person.spouse and person.brain == "austen:single" then return true end
  end
  return false
end

---@type Rules
return {
  on_start = function(world)
    world:record("weddings", 0)
    for _, names in ipairs(world.params.arranged) do
      local a, b = world:all(names[1])[1], world:all(names[2])[1]
      if a and b then
        society.engage(a, b)
        world:say(("It is arranged that %s will marry %s."):format(a.name, b.name))
      end
    end
  end,

  ---@param a Thing
  ---@param b Thing
  on_wedding = function(world, a, b)
    world.vars.weddings = (world.vars.weddings or 0) + 1
    world:record("weddings", world.vars.weddings)
    world:say(("%s marries %s."):format(a.name, b.name))
    if not (is_any_hopeful(world, "lady") and is_any_hopeful(world, "gentleman")) then
      world:finish("every match is made")
    end
  end,
}
