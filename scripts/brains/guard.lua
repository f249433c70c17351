-- The guard is a state machine: it patrols, looks into noises, hunts what it sees, and searches for what it lost.

local behave = require("lib/behave")
local trail = require("lib/trail")
local tricks = require("lib/tricks")
local walk = require("lib/walk")
local wits = require("lib/wits")

local SEARCH_TURNS = 25
local ROUTE = walk.THROUGH_DOORS

---@param me Me
local function hears(me) return me:remembers("noises") end

---@param me Me
local function has_lost_them(me) return not trail.leads(me, "hero", 15)[1] end

local SIGHTED = { "hunt", when = wits.sees_hero }
local HEARD = { "listen", when = hears }

return ai.fsm {
  {
    "patrol",
    run = ai.brp {
      behave.patrol { "walk the round", points = function(me) return me:recall("round") end, route = ROUTE },
      wits.loiter(),
    },
    to = { SIGHTED, HEARD },
  },
  {
    "listen",
    run = ai.brp { wits.investigate(ROUTE) },
    to = { SIGHTED, { "patrol", when = function(me) return not hears(me) end } },
  },
  {
    "hunt",
    run = ai.brp {
      wits.dodge(),
      wits.drink(),
      behave.call_for_help {
        "fetch help",
        about = "hero",
        every = 60,
        action = function(_, hero) return act.shout(hero.pos) end,
      },
      tricks.shove { prey = "player", sidestep = 4 },
      tricks.tip { prey = "player" },
      { "fight", run = wits.brawl(ROUTE) },
      wits.loiter(),
    },
    to = { { "search", when = has_lost_them } },
  },
  behave.search {
    prey = "hero",
    memory = SEARCH_TURNS,
    route = ROUTE,
    to = {
      SIGHTED,
      HEARD,
      { "patrol", when = function(me) return not trail.last(me, "hero", SEARCH_TURNS) end },
    },
  },
}
