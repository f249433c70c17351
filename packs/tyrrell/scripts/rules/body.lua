-- Needs grow, and each one that is neglected costs health.

local clock = require("lib/clock")

local NIGHT_SIGHT = 2

local NEEDS = {
  { stat = "hunger", growth = 0.003, harm = 0.02, death = "starved" },
  { stat = "thirst", growth = 0.005, harm = 0.02, death = "parched" },
  { stat = "dirt", growth = 0.004, harm = 0.005, death = "infested" },
}

---@type Rules
return {
  on_turn_end = function(world, animal)
    for _, need in ipairs(NEEDS) do
      animal[need.stat] = math.min(animal[need.stat] + need.growth, 1)
      if animal[need.stat] == 1 then world:emit(animal, "harm", need.harm, need.death) end
    end
    if world:tile_is(animal.pos, "bog") then world:emit(animal, "harm", 0.03, "mired") end
    local is_night = clock.is_night(world.turn)
    if is_night and not world:tile_is(animal.pos, "den") then world:emit(animal, "harm", 0.01, "frozen") end
    animal.sight = is_night and NIGHT_SIGHT or nil
    animal.color = is_night and "grey" or nil
  end,
  on_harm = function(world, animal, harm, death)
    animal.health = math.max(animal.health - harm, 0)
    if animal.health == 0 then world:emit(animal, "end", death) end
  end,
}
