-- The wolf follows a basic reactive plan: on each decision, the first option that can act does.

local TRAIL_MEMORY = 20

---@param me Me
---@return Thing[]
local function prey(me) return me:see("player") end

return ai.brp {
  {
    "flee",
    targets = prey,
    when = function(me) return me.hp <= 2 end,
    run = function(me, hunter) return me:step_away(hunter) end,
  },
  {
    "bite",
    targets = prey,
    when = function(me, victim) return me:adjacent(victim) end,
    run = function(_, victim) return act.melee(victim) end,
  },
  {
    "chase",
    targets = prey,
    run = function(me, victim)
      me:forget("trail")
      me:remember("trail", victim.pos, TRAIL_MEMORY)
      return me:step_toward(victim)
    end,
  },
  {
    "track",
    targets = function(me) return me:recall("trail") end,
    run = function(me, cell)
      if me.pos == cell then me:forget("trail") end
      return me:step_toward(cell)
    end,
  },
  { "prowl", run = function(me) return me:wander() end },
}
