---@type Rules
return {
  on_spawn = function(_, ant)
    ant.x, ant.y = ant.pos.x, ant.pos.y
  end,
}
