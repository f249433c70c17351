-- Animations. They are only for show, so a rule may call them freely.

local walk = require("lib/walk")

local ARROWS = { n = "|", ne = "/", e = "-", se = "\\", s = "|", sw = "/", w = "-", nw = "\\" }

local effects = {}

---Something flies through some cells, with a glow behind it.
---@param world World
---@param cells Pos[]
---@param glyph string?
---@param color Color?
---@param sprite string?
function effects.fly(world, cells, glyph, color, sprite)
  local frames = {}
  for index, cell in ipairs(cells) do
    frames[index] = {
      { at = cell, glyph = glyph, color = color, sprite = sprite },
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
  local north_south = across > 2 * down and "" or span.y > 0 and "s" or "n"
  local east_west = down > 2 * across and "" or span.x > 0 and "e" or "w"
  local way = north_south .. east_west
  effects.fly(world, cells, ARROWS[way], "white", "effects/arrow_" .. way)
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
    local crest = { at = cell, glyph = "*", sprite = "effects/burst", color = "white", background = color }
    table.insert(frames[front], crest)
    table.insert(frames[front + 1], { at = cell, tint = color, strength = 0.6 })
  end
  world:animate(frames, 50)
end

---@param world World
---@param at Pos
---@param color Color
function effects.flash(world, at, color) world:animate({ { at = at, background = color } }, 60) end

return effects
