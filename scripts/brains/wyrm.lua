-- The wyrm broods until it is disturbed, and hunts until it is left alone. Once robbed, it never stops.

local behave = require("lib/behave")
local missile = require("lib/missile")
local trail = require("lib/trail")
local walk = require("lib/walk")
local wits = require("lib/wits")

local ROUTE = { costs = { closed_door = 2, trap = 1, flames = 1, web = 1 } }

---@param me Me
local function is_roused(me)
  return me.aim ~= nil or me.scent ~= nil or me:remembers("noises") or trail.leads(me, "hero", 10)[1] ~= nil
end

return ai.fsm {
  {
    "brood",
    run = function(me)
      local nest = me:recall("home")[1]
      if me.pos == nest then me:remember("weary", true, 2) end
      return walk.toward(me, nest, ROUTE) or act.wait()
    end,
    to = { { "rage", when = is_roused } },
  },
  {
    "rage",
    run = ai.brp {
      { "unleash", when = function(me) return me.aim ~= nil end, run = function() return act.unleash() end },
      {
        "look about",
        when = function(me) return me:remembers("choking") end,
        run = function(me) return me:wander() end,
      },
      {
        "wind up",
        every = 9,
        targets = function(me) return me:see("player", me.breath - 2) end,
        when = function(me, player) return missile.reaches(me, me.pos, player.pos) end,
        run = function(_, player) return act.wind_up(player.pos) end,
      },
      behave.attack { "bite", prey = "player" },
      {
        "track",
        targets = function(me) return { me.scent } end,
        run = function(me, egg) return walk.barge(me, egg, ROUTE) end,
      },
      { "fight", run = wits.brawl(ROUTE) },
      wits.investigate(ROUTE),
    },
    to = { { "brood", when = function(me) return not (is_roused(me) or me:remembers("choking")) end } },
  },
}
