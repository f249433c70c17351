-- Throw a coin, to draw the watch away.

local missile = require("lib/missile")
local shape = require("lib/shape")
local walk = require("lib/walk")
local watch = require("lib/watch")

---@type ActionScript
return {
  ---@param cell Pos
  run = function(world, burglar, cell)
    if burglar.coins == 0 then return false, "you have no coins left" end
    if walk.gap(burglar.pos, cell) > 8 then return false, "you cannot throw that far" end
    burglar.coins = burglar.coins - 1
    local landing, frames = missile.landing(world, burglar.pos, cell), {}
    for index, at in ipairs(shape.line(burglar.pos, landing)) do
      frames[index] = { at = at, glyph = "o", color = "gold" }
    end
    world:animate(frames)
    world:say("The coin rings on the floor.")
    watch.hear(world, landing, 10)
  end,
}
