-- Stands in for a creature's own brain until lib/noise wakes it.

return ai.brp {
  { "sleep", run = act.wait },
}
