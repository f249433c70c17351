---@type View
return function(_, ui) ui:heat("scent", { range = { 0, 5 }, colors = { "clear", "#1f7a2c", "#b8f0b0" } }) end
