-- Common parts of maps, for generators. Each function that takes a `tile` draws "floor" if it is left out.

local shape = require("lib/shape")

local SIDES = { pos(1, 0), pos(0, 1), pos(-1, 0), pos(0, -1) }
local GUESSES = 50

---A rectangle of cells, both corners included.
---@class Area
---@field from Pos Its top left cell.
---@field to Pos Its bottom right cell.

local carve = {}

---The whole map, less a margin on each side.
---@param map Map
---@param margin? integer The default is 1.
---@return Area
function carve.inside(map, margin)
  return carve.shrink({ from = pos(0, 0), to = pos(map.width - 1, map.height - 1) }, margin or 1)
end

---@param area Area
---@param margin integer
---@return Area
function carve.shrink(area, margin)
  return { from = area.from + pos(margin, margin), to = area.to - pos(margin, margin) }
end

---@param area Area
---@return Pos
function carve.centre(area)
  return pos(math.floor((area.from.x + area.to.x) / 2), math.floor((area.from.y + area.to.y) / 2))
end

---@param area Area
---@param at Pos
---@return boolean
function carve.contains(area, at)
  local from, to = area.from, area.to
  return at.x >= from.x and at.x <= to.x and at.y >= from.y and at.y <= to.y
end

---Cuts an area in two again and again (binary space partitioning), until no plot can be cut.
---@param area Area
---@param least integer The fewest cells along a plot's side.
---@return Area[] plots Neighbours in the list are near each other.
function carve.split(area, least)
  assert(least >= 1, "a plot's side must be at least 1")
  local plots = {}
  local function cut(from, to)
    local width, height = to.x - from.x + 1, to.y - from.y + 1
    if math.max(width, height) < 2 * least then
      plots[#plots + 1] = { from = from, to = to }
    elseif width > height then
      local x = from.x + math.random(least, width - least)
      cut(from, pos(x - 1, to.y))
      cut(pos(x, from.y), to)
    else
      local y = from.y + math.random(least, height - least)
      cut(from, pos(to.x, y - 1))
      cut(pos(from.x, y), to)
    end
  end
  cut(area.from, area.to)
  return plots
end

---Draws a list of cells, such as one from `lib/shape`. Those off the map are left out.
---@param map Map
---@param cells Pos[]
---@param tile? string
function carve.cells(map, cells, tile)
  for _, at in ipairs(cells) do
    map:fill(at, at, tile or "floor")
  end
end

---@param map Map
---@param centre Pos
---@param radius integer
---@param tile? string
function carve.circle(map, centre, radius, tile) carve.cells(map, shape.disc(centre, radius), tile) end

---A straight line with no diagonal steps, so that it can be walked along, and a wall has no gaps.
---@param map Map
---@param from Pos
---@param to Pos
---@param tile? string
function carve.line(map, from, to, tile)
  local cells = { from }
  for _, at in ipairs(shape.line(from, to)) do
    cells[#cells + 1] = pos(at.x, cells[#cells].y)
    cells[#cells + 1] = at
  end
  carve.cells(map, cells, tile)
end

---A corridor with one bend.
---@param map Map
---@param from Pos
---@param to Pos
---@param tile? string
function carve.corridor(map, from, to, tile)
  local bend = math.random(2) == 1 and pos(from.x, to.y) or pos(to.x, from.y)
  map:fill(from, bend, tile or "floor")
  map:fill(bend, to, tile or "floor")
end

---Any part of an area that has at least `least` cells a side, or as many as the area has.
---@param area Area
---@param least integer
---@return Area
function carve.part(area, least)
  local function span(low, high)
    local length = math.random(math.min(least, high - low + 1), high - low + 1)
    local first = math.random(low, high - length + 1)
    return first, first + length - 1
  end
  local left, right = span(area.from.x, area.to.x)
  local top, bottom = span(area.from.y, area.to.y)
  return { from = pos(left, top), to = pos(right, bottom) }
end

---A room in each plot of an area, with a corridor to the one before it.
---@param map Map
---@param area Area
---@param least integer The fewest cells along a room's side.
---@param tile? string
---@return Area[] rooms
function carve.rooms(map, area, least, tile)
  local rooms = {}
  -- Each plot keeps a margin for its walls, which may lie just outside the area.
  for n, plot in ipairs(carve.split(carve.shrink(area, -1), least + 2)) do
    rooms[n] = carve.part(carve.shrink(plot, 1), least)
    map:fill(rooms[n].from, rooms[n].to, tile or "floor")
    if n > 1 then carve.corridor(map, carve.centre(rooms[n - 1]), carve.centre(rooms[n]), tile) end
  end
  return rooms
end

---An area of this size in which every cell has a tag, with a margin of one more. Nil if there is none.
---@param map Map
---@param size Pos Its width and height.
---@param tag string
---@return Area?
function carve.site(map, size, tag)
  local function is_clear(corner)
    for y = 0, size.y + 1 do
      for x = 0, size.x + 1 do
        local at = corner + pos(x, y)
        if not (map:get(at) and map:tile_is(at, tag)) then return false end
      end
    end
    return true
  end
  -- A few guesses are enough on open ground. Only a crowded map is searched through.
  for _ = 1, GUESSES do
    local corner = map:random_cell(tag)
    if not corner then return nil end
    if is_clear(corner) then return { from = corner + pos(1, 1), to = corner + size } end
  end
  for _, corner in ipairs(map:cells(tag)) do
    if is_clear(corner) then return { from = corner + pos(1, 1), to = corner + size } end
  end
  return nil
end

---Walls round the edge of an area, floor inside them, and a door in one side.
---@param map Map
---@param area Area At least 3 cells a side.
---@param options? { wall: string?, floor: string?, door: string?, facing: Pos? } `facing` is the door's side, as a direction.
---@return Pos door
---@return Pos doorstep The cell outside it.
function carve.building(map, area, options)
  options = options or {}
  local room, facing = carve.shrink(area, 1), options.facing or SIDES[math.random(#SIDES)]
  assert(
    room.from.x <= room.to.x and room.from.y <= room.to.y,
    "a building needs at least 3 cells on each side"
  )
  assert(map:get(area.from) and map:get(area.to), "a building must be completely inside the map")
  assert(
    math.abs(facing.x) + math.abs(facing.y) == 1,
    "`facing` must be a straight direction, such as pos(0, 1)"
  )
  map:fill(area.from, area.to, options.wall or "wall")
  map:fill(room.from, room.to, options.floor or "floor")
  local door = pos(math.random(room.from.x, room.to.x), math.random(room.from.y, room.to.y))
  while carve.contains(room, door) do
    door = door + facing
  end
  map:set(door, options.door or "door")
  return door, door + facing
end

---A drunkard's walk from the centre of an area, until it has been on a share of the cells.
---@param map Map
---@param area Area
---@param share number From 0 to 1.
---@param tile? string
function carve.walk(map, area, share, tile)
  local size = area.to - area.from + pos(1, 1)
  local at, visited, left = carve.centre(area), {}, size.x * size.y * math.min(share, 1)
  while left > 0 do
    if not visited[at] then
      visited[at], left = true, left - 1
      map:set(at, tile or "floor")
    end
    local ahead = at + SIDES[math.random(#SIDES)]
    if carve.contains(area, ahead) then at = ahead end
  end
end

---One pass of a cellular automaton: each cell inside the frame takes the side of most of the nine around it.
---@param rows integer[][] 1 is open, and 0 is rock.
local function smooth(rows)
  local above = rows[1]
  for y = 2, #rows - 1 do
    local new, below = rows[y], rows[y + 1]
    local old = table.clone(new)
    -- Each column of three is added up once, and serves three cells.
    local left, middle = 0, above[2] + old[2] + below[2]
    for x = 2, #new - 1 do
      local right = above[x + 1] + old[x + 1] + below[x + 1]
      new[x] = left + middle + right >= 5 and 1 or 0
      left, middle = middle, right
    end
    above = old
  end
end

---Caverns from a cellular automaton. They may not all meet, so leave the level's `connect` on.
---@param map Map
---@param area Area
---@param options? { fill: number?, smoothing: integer?, tile: string? } The share that starts as rock (0.45), and the passes (4).
function carve.caves(map, area, options)
  options = options or {}
  local fill, tile = options.fill or 0.45, options.tile or "floor"
  -- The grid has a frame of rock, so that every cell has eight neighbours.
  local rows, size = {}, area.to - area.from + pos(3, 3)
  for y = 1, size.y do
    rows[y] = table.create(size.x, 0)
  end
  for y = 2, size.y - 1 do
    for x = 2, size.x - 1 do
      if math.random() >= fill then rows[y][x] = 1 end
    end
  end
  for _ = 1, options.smoothing or 4 do
    smooth(rows)
  end
  local origin = area.from - pos(2, 2)
  for y, row in ipairs(rows) do
    local first = 1
    for x = 2, size.x do
      if row[x] > row[x - 1] then first = x end
      if row[x] < row[x - 1] then map:fill(origin + pos(first, y), origin + pos(x - 1, y), tile) end
    end
  end
end

---A maze with exactly one way between any two cells. It fills an area whose sides are odd.
---@param map Map
---@param area Area
---@param tile? string
---@return Pos[] dead_ends
function carve.maze(map, area, tile)
  local trail, visited, exits = { area.from }, { [area.from] = true }, {}
  map:set(area.from, tile or "floor")
  local junctions = { area.from }
  while #trail > 0 do
    local at, choices = trail[#trail], {}
    for _, side in ipairs(SIDES) do
      local ahead = at + side * 2
      if not visited[ahead] and carve.contains(area, ahead) then choices[#choices + 1] = ahead end
    end
    if #choices == 0 then
      trail[#trail] = nil
    else
      local ahead = choices[math.random(#choices)]
      map:fill(at, ahead, tile or "floor")
      trail[#trail + 1], junctions[#junctions + 1], visited[ahead] = ahead, ahead, true
      exits[at], exits[ahead] = (exits[at] or 0) + 1, 1
    end
  end
  local dead_ends = {}
  for _, at in ipairs(junctions) do
    if exits[at] == 1 then dead_ends[#dead_ends + 1] = at end
  end
  return dead_ends
end

---Changes each cell that has the tag into the tile, with the given probability.
---@param map Map
---@param tag string
---@param chance number From 0 to 1.
---@param tile string
function carve.scatter(map, tag, chance, tile)
  for _, at in ipairs(map:cells(tag)) do
    if math.random() < chance then map:set(at, tile) end
  end
end

---Draws rows of characters. One that is not in the legend leaves its cell as it is.
---@param map Map
---@param corner Pos Where the first character goes.
---@param rows string[]
---@param legend table<string, string|fun(at: Pos)> For each character a tile, or a function of the cell.
function carve.stamp(map, corner, rows, legend)
  for y, row in ipairs(rows) do
    local at = corner + pos(0, y - 1)
    for character in row:gmatch(utf8.charpattern) do
      local mark = legend[character]
      if type(mark) == "function" then
        mark(at)
      elseif mark then
        map:set(at, mark)
      end
      at = at + pos(1, 0)
    end
  end
end

---The cells that can be walked to with straight steps.
---@param map Map
---@param from Pos
---@param through? string The tag of solid tiles that count as open, such as "closed_door".
---@return Pos[] cells The nearest first, so the last is the farthest.
---@return table<Pos, integer> steps How far each is.
function carve.reach(map, from, through)
  local cells, steps = { from }, { [from] = 0 }
  for _, at in ipairs(cells) do
    for _, side in ipairs(SIDES) do
      local ahead = at + side
      if
        not steps[ahead] and (not map:tile_is(ahead, "solid") or through and map:tile_is(ahead, through))
      then
        cells[#cells + 1], steps[ahead] = ahead, steps[at] + 1
      end
    end
  end
  return cells, steps
end

return carve
