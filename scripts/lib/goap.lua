-- Goal-oriented action planning: finds the cheapest chain of actions that brings about a goal, and does the first.
-- It plans afresh in each decision, so no plan goes stale. The search is A*, backward from the goal.

-- A set of facts is the bits of one number.
local MAX_FACTS = 32
-- The search looks at this many sets of conditions for the cheapest plan, and then as many again for any plan.
local EFFORT = 400
local HASTE = 8

local band, bor, bnot, btest = bit32.band, bit32.bor, bit32.bnot, bit32.btest

---@class GoapAction
---@field [1] string Its name.
---@field needs? table<string, boolean> The facts that must be true or false before it.
---@field gives table<string, boolean> The facts that it makes true or false.
---@field cost? number|fun(me: Me): number|false|nil If a function returns nil or false, the action is not available. The default is 1.
---@field run Brain It is run in each decision for as long as the plan starts with it.

---@class GoapGoal
---@field [1] string Its name.
---@field wants table<string, boolean>
---@field when? Condition
---@field score? number|fun(me: Me): number|false|nil If the goals have scores, the best is tried first.

---@class GoapDomain
---@field facts table<string, false|fun(me: Me): any> A test for each fact. Write false for a fact that exists only in plans.
---@field actions GoapAction[]
---@field goals GoapGoal[] The most important first.

---The facts that must hold, and those that must not.
---@alias GoapConditions { yes: integer, no: integer }
---@alias GoapStep { name: string, needs: GoapConditions, gives: GoapConditions, cost: any, node: Node }

---The end of a plan: from wherever its conditions hold, `step` and then the `rest` reach the goal.
---@class GoapTail
---@field yes integer
---@field no integer
---@field cost number
---@field rank number
---@field step? GoapStep
---@field rest? GoapTail

local goap = {}

---Among tails that promise as much, the one that is further along comes first.
---@param a GoapTail
---@param b GoapTail
local function precedes(a, b) return a.rank < b.rank or a.rank == b.rank and a.cost > b.cost end

---@param heap GoapTail[]
---@param tail GoapTail
local function push(heap, tail)
  local at = #heap + 1
  while at > 1 and precedes(tail, heap[math.floor(at / 2)]) do
    heap[at], at = heap[math.floor(at / 2)], math.floor(at / 2)
  end
  heap[at] = tail
end

---@param heap GoapTail[]
---@return GoapTail?
local function pop(heap)
  local first, last, at = heap[1], table.remove(heap), 1
  while heap[at] do
    local child = heap[2 * at + 1] and precedes(heap[2 * at + 1], heap[2 * at]) and 2 * at + 1 or 2 * at
    if not (heap[child] and precedes(heap[child], last)) then
      heap[at] = last
      break
    end
    heap[at], at = heap[child], child
  end
  return first
end

---The conditions that are not met now.
---@param now integer
---@param yes integer
---@param no integer
---@return integer
local function unmet(now, yes, no) return bor(band(yes, bnot(now)), band(no, now)) end

---@param bits integer
---@return integer[]
local function each_bit(bits)
  local all = {}
  while bits ~= 0 do
    all[#all + 1] = band(bits, -bits)
    bits = band(bits, bits - 1)
  end
  return all
end

---The least that it can cost to change each fact. An action that changes several shares its cost among them.
---@param now integer
---@param steps GoapStep[]
---@param costs table<GoapStep, number>
---@return table<integer, number>
local function least_costs(now, steps, costs)
  local least = {}
  for _, step in ipairs(steps) do
    local changed = costs[step] and each_bit(unmet(now, step.gives.yes, step.gives.no)) or {}
    for _, bit in ipairs(changed) do
      least[bit] = math.min(least[bit] or math.huge, costs[step] / #changed)
    end
  end
  return least
end

---@param now integer
---@param goal GoapConditions
---@param steps GoapStep[]
---@param costs table<GoapStep, number> The cost of each available action.
---@param haste number With 1 the plan is the cheapest. With more it is found sooner.
---@return GoapTail? plan
---@return boolean? has_given_up
local function search(now, goal, steps, costs, haste)
  local least, cheapest = least_costs(now, steps, costs), {}
  local heap = { { yes = goal.yes, no = goal.no, cost = 0, rank = 0 } }
  for _ = 1, EFFORT do
    local tail = pop(heap)
    if not tail or unmet(now, tail.yes, tail.no) == 0 then return tail end
    for _, step in ipairs(steps) do
      local gives = step.gives
      local helps = costs[step] and (btest(gives.yes, tail.yes) or btest(gives.no, tail.no))
      if helps and not btest(gives.yes, tail.no) and not btest(gives.no, tail.yes) then
        local yes = bor(band(tail.yes, bnot(gives.yes)), step.needs.yes)
        local no = bor(band(tail.no, bnot(gives.no)), step.needs.no)
        local cost, key, estimate = tail.cost + costs[step], yes .. " " .. no, 0
        if not btest(yes, no) and cost < (cheapest[key] or math.huge) then
          cheapest[key] = cost
          for _, bit in ipairs(each_bit(unmet(now, yes, no))) do
            estimate = estimate + (least[bit] or math.huge)
          end
          local rank = cost + haste * estimate
          if rank < math.huge then
            push(heap, { yes = yes, no = no, cost = cost, rank = rank, step = step, rest = tail })
          end
        end
      end
    end
  end
  return nil, true
end

---@param me Me
---@param steps GoapStep[]
---@return table<GoapStep, number>
local function costs_of(me, steps)
  local costs = {}
  for _, step in ipairs(steps) do
    local cost = step.cost
    if type(cost) == "function" then cost = cost(me) end
    if cost and not (type(cost) == "number" and cost >= 0) then
      error(("the cost of `%s` is %s, not a number of 0 or more"):format(step.name, cost), 0)
    end
    costs[step] = cost or nil
  end
  return costs
end

---@param me Me
---@param plan GoapTail
---@param costs table<GoapStep, number>
local function show(me, plan, costs)
  local nth, tail = 1, plan
  while tail and tail.step do
    me:consider(nth .. ". " .. tail.step.name, costs[tail.step])
    nth, tail = nth + 1, tail.rest
  end
end

---Plans for a goal and acts. An action that cannot act after all is left out, and it plans again.
---@param me Me
---@param sense fun(me: Me): integer
---@param goal GoapConditions
---@param steps GoapStep[]
---@return Action?
local function pursue(me, sense, goal, steps)
  local now = sense(me)
  local costs = unmet(now, goal.yes, goal.no) ~= 0 and costs_of(me, steps)
  while costs do
    local plan, has_given_up = search(now, goal, steps, costs, 1)
    if has_given_up then
      plan, has_given_up = search(now, goal, steps, costs, HASTE)
    end
    if not plan then
      return me:note(has_given_up and "the search for a plan gave up" or "there is no plan")
    end
    if not plan.step then return nil end
    show(me, plan, costs)
    local action = plan.step.node(me)
    if action == true then
      now = sense(me)
    elseif action then
      return action
    end
    costs[plan.step] = nil
  end
  return nil
end

---Blames the line that called `goap.planner` for a key that is not known.
---@param given table
---@param owner string
---@param keys string[]
local function check_keys(given, owner, keys)
  for key in pairs(given) do
    if key ~= 1 and not table.find(keys, key) then
      error(("%s has no key `%s`; it takes %s"):format(owner, key, table.concat(keys, ", ")), 3)
    end
  end
end

---@param wanted? table<string, boolean>
---@param names string[]
---@param owner string
---@return GoapConditions
local function conditions(wanted, names, owner)
  local yes, no = 0, 0
  for name, value in pairs(wanted or {}) do
    local nth = table.find(names, name)
    if not nth or type(value) ~= "boolean" then
      local form = "%s has `%s = %s`, but each key must be true or false, and one of the `facts`: %s"
      error(form:format(owner, name, value, table.concat(names, ", ")), 3)
    end
    yes, no = value and yes + 2 ^ (nth - 1) or yes, value and no or no + 2 ^ (nth - 1)
  end
  return { yes = yes, no = no }
end

---A node with an option for each goal. It returns nil if every goal has been reached or has no plan.
---@param domain GoapDomain
---@return Node
function goap.planner(domain)
  check_keys(domain, "a planner", { "facts", "actions", "goals" })
  if not (domain.facts and domain.actions and domain.goals) then
    error("a planner needs `facts`, `actions` and `goals`", 2)
  end
  local names = {}
  for name in pairs(domain.facts) do
    names[#names + 1] = name
  end
  if #names > MAX_FACTS then error(("a planner may have %d facts at most"):format(MAX_FACTS), 2) end
  table.sort(names)

  ---@param me Me
  local function sense(me)
    local now, holding = 0, {}
    for nth, name in ipairs(names) do
      local holds = domain.facts[name] and domain.facts[name](me)
      if type(holds) == "number" or type(holds) == "table" then
        error(("the fact `%s` is a %s, which Lua always takes as true"):format(name, type(holds)), 0)
      end
      if holds then
        now, holding[#holding + 1] = now + 2 ^ (nth - 1), name
      end
    end
    me:note("facts that hold:", holding[1] and table.concat(holding, ", ") or "none")
    return now
  end

  local steps, options = {}, {}
  for nth, action in ipairs(domain.actions) do
    local owner = ("the action `%s`"):format(action[1])
    check_keys(action, owner, { "needs", "gives", "cost", "run" })
    if not action.gives then error(owner .. " has no `gives`, so no plan could use it", 2) end
    steps[nth] = {
      name = action[1],
      needs = conditions(action.needs, names, owner),
      gives = conditions(action.gives, names, owner),
      cost = action.cost or 1,
      node = ai.brp { { action[1], run = action.run, restart = type(action.run) ~= "function" } },
    }
  end
  for nth, goal in ipairs(domain.goals) do
    local owner = ("the goal `%s`"):format(goal[1])
    check_keys(goal, owner, { "wants", "when", "score" })
    if not goal.wants then error(owner .. " has no `wants`", 2) end
    local wants = conditions(goal.wants, names, owner)
    local function run(me) return pursue(me, sense, wants, steps) end
    options[nth] = { goal[1], when = goal.when, score = goal.score, run = run }
  end
  return (options[1] and options[1].score) and ai.utility(options) or ai.brp(options)
end

return goap
