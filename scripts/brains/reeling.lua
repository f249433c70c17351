-- Stands in for a creature's own brain while lib/status has it dazed.

return ai.brp {
  { "reel", run = act.wait },
}
