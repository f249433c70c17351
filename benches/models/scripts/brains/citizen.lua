return ai.brp {
  {
    "rest",
    when = function(me) return me.stage == "infectious" and math.random() < me.params.rest end,
    run = act.wait,
  },
  { "walk", run = function(me) return me:wander() end },
}
