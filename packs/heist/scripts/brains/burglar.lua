-- Plays the heist for you: the brass key, the sergeant's key, the crown and the window, keeping to the dark.

local shape = require("lib/shape")
local walk = require("lib/walk")

---In a chase, where the nearest watchmen stand. Otherwise, the nearest cells that they light.
---@param me Me
---@return Pos[]
local function dangers(me)
  local cells = {}
  for _, watchman in ipairs(me:see("watchman", 8)) do
    if watchman.mood == "hunting" then cells[#cells + 1] = watchman.pos end
  end
  if cells[1] then return cells end
  for _, watchman in ipairs(me:see("watchman")) do
    for _, cell in ipairs(watchman.beam) do
      if me:distance(cell) < 7 then cells[#cells + 1] = cell end
    end
  end
  return cells
end

---A step toward a goal that keeps one cell clear of danger, or nil if there is no such way.
---@param me Me
---@param goal Target?
---@return Action?
local function sneak(me, goal)
  local route = { avoid = {}, costs = { boards = 10, closed_door = 2 } }
  for _, danger in ipairs(dangers(me)) do
    for _, cell in ipairs(shape.disc(danger, 1)) do
      if cell ~= walk.cell(goal) and not me:tile_is(cell, "curtain") then table.insert(route.avoid, cell) end
    end
  end
  for _, key in ipairs(me:items("key")) do
    route.costs[key.fits] = 2
  end
  return walk.barge(me, goal, route)
end

---A step of the job, which is done once the burglar has its prize.
---@param prize string
---@param whereabouts string The tag of what to walk into for it.
---@return Option
local function fetch(prize, whereabouts)
  return {
    "fetch the " .. prize:gsub("_", " "),
    run = function(me) return sneak(me, me:nearest(whereabouts)) end,
    done = function(me) return me:items(prize)[1] ~= nil end,
  }
end

return ai.drives {
  {
    "do the job",
    run = ai.sequence {
      fetch("brass_key", "brass_key"),
      fetch("vault_key", "sergeant"),
      fetch("crown", "crown"),
      { "leave", run = function(me) return sneak(me, me:cells("window")[1]) end },
    },
  },
  {
    "hide",
    run = function(me)
      return me:tile_is(me.pos, "curtain") and act.wait() or sneak(me, me:cells("curtain")[1])
    end,
  },
  { "back off", run = function(me) return me:step_away(me:nearest("watchman")) end },
}
