-- The less expected a fight's result, the more dominance changes hands.

local odds = require("lib/odds")
local space = require("lib/space")

local LEAST_DOMINANCE = 0.1
local CHASE, FLIGHT, SWERVE = 1, 2, 45

---@type ActionScript
return {
  run = function(world, attacker, defender)
    local chance = odds(attacker, defender)
    local has_won = math.random() < chance
    local gain = ((has_won and 1 or 0) - chance) * attacker.intensity * world.params.step_dom
    attacker.dominance = math.max(attacker.dominance + gain, LEAST_DOMINANCE)
    defender.dominance = math.max(defender.dominance - gain, LEAST_DOMINANCE)

    local winner, loser = has_won and attacker or defender, has_won and defender or attacker
    local _, away = space.between(winner, loser)
    space.go(winner, away, CHASE)
    space.go(loser, away + SWERVE * (2 * math.random() - 1), FLIGHT)
    world:emit(winner, "win", loser)
  end,
}
