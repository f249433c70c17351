---@type View
return function(_, ui) ui:heat("sugar", { range = { 0, 4 }, colors = { "clear", "#c8a830" } }) end
