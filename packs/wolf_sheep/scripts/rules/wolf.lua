local live = require("lib/live")

local GAIN, LEAST = 13, 0

---@type Rules
return {
  on_move = function(world, wolf)
    local prey, meal = world:at(wolf.pos, "sheep"), 0
    if prey[1] then
      world:remove(prey[math.random(#prey)])
      meal = GAIN
    end
    live(world, wolf, meal, LEAST, world.params.wolf_fertility)
  end,
}
