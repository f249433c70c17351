-- The hound is a POSH drive collection. It lets sleepers lie, and goes round to pin what the player fights.

local behave = require("lib/behave")
local combat = require("lib/combat")
local walk = require("lib/walk")
local wits = require("lib/wits")

local LEASH = 4

---@param me Me
local function is_hurt(me) return wits.health(me) <= 0.45 end

---Whether a monster is worth fighting, and near enough to the player.
---@param me Me
---@param monster Thing
---@return boolean
local function is_threat(me, monster)
  if monster.is_asleep or monster:is("gargoyle") or monster:is("wyrm") then return false end
  return me:adjacent(monster)
    or not me.is_staying and me.scent ~= nil and walk.gap(monster.pos, me.scent) <= LEASH - 1
end

---Once it is hurt it hangs back for a while, even after the monster has gone round a corner.
---@param me Me
---@return boolean
local function is_cowed(me)
  if is_hurt(me) and me:count("monster", LEASH) > 0 then me:remember("cowed", true, 5) end
  return me:remembers("cowed")
end

return ai.drives {
  wits.dodge(function(me) return me.scent end),
  behave.keep_distance { "flee", from = "monster", least = 3, when = is_cowed },
  {
    "defend",
    when = function(me) return not is_hurt(me) or combat.neighbour(me, "monster") ~= nil end,
    run = ai.brp {
      behave.attack { "bite", prey = "monster", when = is_threat },
      wits.hold_back(),
      behave.flank { prey = "monster", when = is_threat, detour = 4 },
    },
  },
  wits.hold_back(),
  { "stay", when = function(me) return me.is_staying end, run = act.wait },
  {
    "heel",
    when = function(me) return me:distance(me.scent) > 2.5 and not is_cowed(me) end,
    run = function(me) return me:step_toward(me.scent, walk.THROUGH_DOORS) end,
  },
  { "sit", run = act.wait },
}
