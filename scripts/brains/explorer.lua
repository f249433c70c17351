-- Plays the adventurer when nobody else does: it fights what bites, maps the level, and takes the stairs.

---Plans through closed doors, which open when they are bumped.
---@type Route
local THROUGH_DOORS = { costs = { closed_door = 2 } }

return ai.brp {
  {
    "fight",
    targets = function(me)
      local stairs = me:cells("stairs")[1]
      if stairs then me:remember("stairs", stairs) end
      return me:see("enemy", 1)
    end,
    run = function(_, enemy) return act.melee(enemy) end,
  },
  { "explore", run = function(me) return me:explore(THROUGH_DOORS) end },
  {
    "descend",
    when = function(me) return me:tile_is(me.pos, "stairs") end,
    run = function() return act.descend() end,
  },
  {
    "find the stairs",
    targets = function(me) return me:recall("stairs") end,
    run = function(me, stairs) return me:step_toward(stairs, THROUGH_DOORS) end,
  },
}
