-- Coloured light for views. It changes how cells look, never who sees what.

---@class LightSource
---@field at? Target Where it is.
---@field tag? string In place of `at`: each thing that has this tag, and each such tile that the player knows of.
---@field color? Color The default is white.
---@field radius? number The default is 5.
---@field brightness? number The default is 1.

---@class Lighting
---@field ambient? Color The light of a cell in sight that no source reaches.
---@field memory? Color The light of a cell that is only remembered.
---@field glow? number How strongly a source colours the ground, from 0 to 1. The default is 0.25.

local light = {}

local AMBIENT, MEMORY, GLOW, RADIUS = 0x9898b0, 0xd0d0e8, 0.25, 5
local SOURCE_KEYS = { at = true, tag = true, color = true, radius = true, brightness = true }
local LIGHTING_KEYS = { ambient = true, memory = true, glow = true }

---@param given table
---@param known table<string, boolean>
local function check_keys(given, known)
  for key in pairs(given) do
    if not known[key] then error(("`light.draw` has no option `%s`"):format(key), 3) end
  end
end

---@param world World
---@param source LightSource
---@param known Pos[][] The cells in sight, and those that are remembered.
---@return Pos[]
local function places(world, source, known)
  local at, tag, found = source.at, source.tag, {}
  if not tag then return { at and (type(at) == "vector" and at or at.pos) } end
  for _, thing in ipairs(world:all(tag)) do
    found[#found + 1] = thing.pos
  end
  for _, cells in ipairs(known) do
    for _, cell in ipairs(cells) do
      if world:tile_is(cell, tag) then found[#found + 1] = cell end
    end
  end
  return found
end

---A wall that is lit from its far side stays dark.
---@param world World
---@param ui Ui
---@param cell Pos
---@param from Pos
---@return boolean
local function is_lit_side_seen(world, ui, cell, from)
  if not world:tile_is(cell, "opaque") then return true end
  return ui:shows(cell + pos(math.sign(from.x - cell.x), math.sign(from.y - cell.y)))
end

---Adds one source's light to the red, green and blue of the cells that it reaches.
---@param world World
---@param ui Ui
---@param source LightSource
---@param from Pos
---@param sums table<Pos, number>[]
local function shine(world, ui, source, from, sums)
  local red, green, blue = ui:rgb(source.color or 0xffffff)
  local reds, greens, blues = sums[1], sums[2], sums[3]
  local radius, brightness = source.radius or RADIUS, source.brightness or 1
  for _, cell in ipairs(world:cells_seen_from(from, radius)) do
    if ui:shows(cell) and is_lit_side_seen(world, ui, cell, from) then
      local gap = cell - from
      local share = math.max(0, brightness * (1 - math.sqrt(gap.x * gap.x + gap.y * gap.y) / (radius + 1)))
      reds[cell] = (reds[cell] or 0) + red * share
      greens[cell] = (greens[cell] or 0) + green * share
      blues[cell] = (blues[cell] or 0) + blue * share
    end
  end
end

---@param red number
---@param green number
---@param blue number
---@return Color
local function color_of(red, green, blue)
  local floor, min = math.floor, math.min
  return floor(min(red, 255)) * 0x10000 + floor(min(green, 255)) * 0x100 + floor(min(blue, 255))
end

---Lights the map. Sources add up, fade with distance, and are stopped by whatever stops sight.
---@param world World
---@param ui Ui
---@param sources LightSource[]
---@param lighting? Lighting
function light.draw(world, ui, sources, lighting)
  lighting = lighting or {}
  check_keys(lighting, LIGHTING_KEYS)
  local visible, remembered, reds, greens, blues = ui:visible(), ui:remembered(), {}, {}, {}
  for _, source in ipairs(sources) do
    check_keys(source, SOURCE_KEYS)
    for _, from in ipairs(places(world, source, { visible, remembered })) do
      shine(world, ui, source, from, { reds, greens, blues })
    end
  end

  local ambient, glow, dark, style = lighting.ambient or AMBIENT, lighting.glow or GLOW, {}, {}
  local ambient_red, ambient_green, ambient_blue = ui:rgb(ambient)
  for _, cell in ipairs(visible) do
    local red = reds[cell]
    if red then
      local green, blue = greens[cell], blues[cell]
      local most = math.max(red, green, blue, 1)
      style.light = color_of(ambient_red + red, ambient_green + green, ambient_blue + blue)
      style.tint = color_of(red * 255 / most, green * 255 / most, blue * 255 / most)
      style.strength = glow * math.min(most / 255, 1)
      ui:cell(cell, style)
    else
      dark[#dark + 1] = cell
    end
  end
  ui:fill(dark, { light = ambient })
  ui:fill(remembered, { light = lighting.memory or MEMORY, remembered = true })
end

return light
