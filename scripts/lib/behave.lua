-- The behaviour library. Each of these takes a table of settings and returns an option for any node:
--
--   behave.chase { prey = "player" }                 in `ai.brp`
--   behave.chase { prey = "player", score = 0.6 }    in `ai.utility`

local desire = require("lib/desire")
local evade = require("lib/evade")
local hunt = require("lib/hunt")
local roam = require("lib/roam")
local team = require("lib/team")

return {
  attack = hunt.attack,
  chase = hunt.chase,
  search = hunt.search,

  flee = evade.flee,
  escape = evade.escape,
  keep_distance = evade.keep_distance,

  wander = roam.wander,
  guard = roam.guard,
  patrol = roam.patrol,
  follow = roam.follow,
  forage = roam.forage,
  desire = desire.pursue,

  call_for_help = team.call_for_help,
  answer_call = team.answer_call,
  flank = team.flank,
}
