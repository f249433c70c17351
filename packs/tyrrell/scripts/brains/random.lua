-- The floor: any skill that can be used, each as likely as the next, since their scores tie.

local skills = require("lib/skills")

local options = {}
for name, skill in pairs(skills) do
  options[#options + 1] = { name, score = 1, run = skill }
end
table.sort(options, function(a, b) return a[1] < b[1] end)

return ai.utility(options)
