-- A parallel of `width` sequences, each of which has every decorator.

local branches = {}
for nth = 1, ai.tunable("width", 2) do
  branches[nth] = {
    "branch " .. nth,
    restart = true,
    run = ai.sequence {
      { "knock", times = 2, run = act.wait },
      { "listen", timeout = 3, retry = 1, run = act.wait },
    },
  }
end
return ai.parallel(branches)
