-- Plans a chain of `length` actions. Each link can be made in `ways` ways, at different costs.

local length, ways = ai.tunable("length", 3), ai.tunable("ways", 1)

local facts, actions = {}, {}
for link = 1, length do
  facts["done " .. link] = false
  for way = 1, ways do
    actions[#actions + 1] = {
      ("make %d by %d"):format(link, way),
      needs = link > 1 and { ["done " .. link - 1] = true } or nil,
      gives = { ["done " .. link] = true },
      cost = way,
      run = act.wait,
    }
  end
end

return require("lib/goap").planner {
  facts = facts,
  actions = actions,
  goals = { { "finish", wants = { ["done " .. length] = true } } },
}
