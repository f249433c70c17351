-- Measures the three things that are said to tell a despotic troop from an egalitarian one.

local space = require("lib/space")

local TURNS_PER_SAMPLE = 20

---@param x number
---@return integer
local function sign(x) return x > 0 and 1 or x < 0 and -1 or 0 end

---The coefficient of variation of dominance.
---@param troop Thing[]
---@return number
local function variation(troop)
  local mean, squares = 0, 0
  for _, monkey in ipairs(troop) do
    mean = mean + monkey.dominance / #troop
  end
  for _, monkey in ipairs(troop) do
    squares = squares + (monkey.dominance - mean) ^ 2
  end
  return math.sqrt(squares / (#troop - 1)) / mean
end

---The share of mixed pairs in which the female outranks the male.
---@param females Thing[]
---@param males Thing[]
---@return number
local function female_dominance(females, males)
  local count = 0
  for _, female in ipairs(females) do
    for _, male in ipairs(males) do
      if female.dominance > male.dominance then count = count + 1 end
    end
  end
  return count / math.max(#females * #males, 1)
end

---Kendall's tau between dominance and nearness to the centre: 1 if the higher of two is always the nearer.
---@param troop Thing[]
---@return number
local function centrality(troop)
  local x, y = space.centre(troop)
  local remoteness, sum = {}, 0
  for i, monkey in ipairs(troop) do
    remoteness[i] = (monkey.x - x) ^ 2 + (monkey.y - y) ^ 2
    for j = 1, i - 1 do
      sum = sum + sign(monkey.dominance - troop[j].dominance) * sign(remoteness[j] - remoteness[i])
    end
  end
  return sum / (#troop * (#troop - 1) / 2)
end

---@param world World
local function observe(world)
  local troop, vars = world:all("monkey"), world.vars
  if world.turn % TURNS_PER_SAMPLE ~= 0 or #troop < 2 then return end
  world:record("variation", variation(troop))
  world:record("female_dominance", female_dominance(world:all("female"), world:all("male")))
  -- One snapshot of eight monkeys is mostly noise, so this is the mean of all so far.
  vars.centrality = vars.centrality + centrality(troop)
  world:record("centrality", vars.centrality / (world.turn / TURNS_PER_SAMPLE + 1))
end

---@type Rules
return {
  on_start = function(world)
    world.vars.centrality, world.vars.fights = 0, 0
    world:record("fights", 0)
    observe(world)
  end,
  on_turn_end = observe,
  on_win = function(world)
    world.vars.fights = world.vars.fights + 1
    world:record("fights", world.vars.fights)
  end,
}
