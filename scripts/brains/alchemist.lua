-- The alchemist scores every potion against everyone that it could throw it at.

local behave = require("lib/behave")
local combat = require("lib/combat")
local tricks = require("lib/tricks")
local wits = require("lib/wits")

---An option to throw one kind of potion at the best of those with a tag.
---@param name string
---@param potion string
---@param tag string
---@param worth fun(me: Me, mark: Thing): number|false
---@return Option
local function lob(name, potion, tag, worth)
  return {
    name,
    every = 3,
    targets = function(me) return me:items(potion)[1] and me:see(tag) or {} end,
    when = combat.can_lob_at,
    score = worth,
    run = function(me, mark) return act.throw(me:items(potion)[1], mark.pos) end,
  }
end

return ai.utility {
  wits.dodge(nil, 1.5),
  tricks.lob { prey = "player", every = 6, score = 0.72 },
  lob(
    "heal",
    "healing_potion",
    "ally",
    function(_, friend) return wits.health(friend) < 0.6 and 1.4 - wits.health(friend) end
  ),
  lob(
    "hasten",
    "haste_potion",
    "brute",
    function(me, brute) return wits.sees_hero(me) and not brute.is_asleep and 0.7 end
  ),
  lob(
    "hex",
    "slowness_potion",
    "player",
    function(me, player) return not me:adjacent(player) and me:count("brute") > 0 and 0.6 end
  ),
  behave.call_for_help {
    "fetch help",
    about = "hero",
    every = 40,
    score = 0.75,
    action = function(_, hero) return act.shout(hero.pos) end,
  },
  behave.keep_distance { from = "hero", least = 3, route = wits.HEEDLESS, score = 0.5 },
  behave.attack { prey = "hero", score = 0.4 },
  behave.follow { leader = "brute", distance = 3, route = wits.HEEDLESS, score = 0.2 },
  { "brew", score = 0.1, run = act.wait },
}
