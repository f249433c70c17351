return ai.utility {
  { "wander", score = 0.25, run = function(me) return me:wander() end },
  {
    "linger",
    score = function(me) return not me:remembers("met") and 0.2 * me:count("idler", 2) end,
    run = function(me)
      me:remember("met", me.pos, 10)
      return act.wait()
    end,
  },
}
