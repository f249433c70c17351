---@type ActionScript
return { cost = 0, run = function(world, hero, event) world:emit(hero, event) end }
