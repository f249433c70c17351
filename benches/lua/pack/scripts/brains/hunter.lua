return ai.brp {
  {
    "chase",
    run = function(me)
      local prey = me:nearest("quarry")
      if not prey then return nil end
      me:forget("trail")
      me:remember("trail", prey.pos, 20)
      return me:adjacent(prey) and act.wait() or me:step_toward(prey)
    end,
  },
  {
    "track",
    targets = function(me) return me:recall("trail") end,
    run = function(me, last_seen) return me:step_toward(last_seen) end,
  },
  { "prowl", run = function(me) return me:wander() end },
}
