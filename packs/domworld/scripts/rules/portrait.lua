-- Shows the plane on the grid, around the middle of the troop. Nothing here bears on the model.

local space = require("lib/space")

-- From the meekest to the most dominant.
local COLORS = { "#5a6b8c", "#4f9bb0", "#6cc08a", "#d8d05a", "#ffb040", "#ffffff" }
local DOMINANCE_PER_COLOR = 4

---@param offset number
---@param cells integer
---@return number
local function cell(offset, cells) return math.max(0, math.min(cells - 1, math.floor(cells / 2 + offset))) end

---@param world World
local function draw(world)
  local troop = world:all("monkey")
  local x, y = space.centre(troop)
  for _, monkey in ipairs(troop) do
    -- A character is twice as tall as it is wide.
    world:place(monkey, pos(cell(monkey.x - x, world.width), cell((monkey.y - y) / 2, world.height)))
    monkey.color = COLORS[math.min(math.ceil(monkey.dominance / DOMINANCE_PER_COLOR), #COLORS)]
  end
end

---@type Rules
return {
  on_start = draw,
  on_turn_end = draw,
  on_win = function(world, winner, loser) world:say(winner .. " chases off " .. loser) end,
}
