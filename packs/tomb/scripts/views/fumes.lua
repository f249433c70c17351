---@type View
return function(_, ui) ui:heat("fumes", { range = { 0, 2 }, colors = { "clear", "#3a6a18" } }) end
