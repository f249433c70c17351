-- Animations. They are only for show, so a rule may call them freely.

local walk = require("lib/walk")

local effects = {}

---Something flies through some cells, with a glow behind it.
---@param world World
---@param cells Pos[]
---@param glyph string?
---@param color Color?
function effects.fly(world, cells, glyph, color)
  local frames = {}
  for index, cell in ipairs(cells) do
    frames[index] = {
      { at = cell, glyph = glyph, color = color },
      index > 1 and { at = cells[index - 1], tint = color } or nil,
    }
  end
  world:animate(frames)
end

---An arrow, drawn along its line of flight.
---@param world World
---@param cells Pos[]
---@param span Pos From the bow to the mark.
function effects.arrow(world, cells, span)
  local across, down = math.abs(span.x), math.abs(span.y)
  local slant = span.x * span.y > 0 and "\\" or "/"
  effects.fly(world, cells, across > 2 * down and "-" or down > 2 * across and "|" or slant, "white")
end

---A wave rolls out from a cell, over some others.
---@param world World
---@param from Pos
---@param cells Pos[]
---@param color Color?
function effects.wave(world, from, cells, color)
  local frames = {}
  for _, cell in ipairs(cells) do
    local front = walk.gap(from, cell) + 1
    for index = #frames + 1, front + 1 do
      frames[index] = {}
    end
    table.insert(frames[front], { at = cell, glyph = "*", color = "white", background = color })
    table.insert(frames[front + 1], { at = cell, tint = color, strength = 0.6 })
  end
  world:animate(frames, 50)
end

---@param world World
---@param at Pos
---@param color Color
function effects.flash(world, at, color) world:animate({ { at = at, background = color } }, 60) end

return effects
