-- Add your own, and choose it with `--set pattern=NAME`.

---@type table<string, string[]>
return {
  blinker = { "ooo" },
  glider = {
    ".o.",
    "..o",
    "ooo",
  },
  -- It grows into a pulsar, which has a period of three.
  pulsar = {
    "o.o.o",
    "o...o",
    "o...o",
    "o...o",
    "o.o.o",
  },
  -- Gosper's glider gun.
  gun = {
    "........................o...........",
    "......................o.o...........",
    "............oo......oo............oo",
    "...........o...o....oo............oo",
    "oo........o.....o...oo..............",
    "oo........o...o.oo....o.o...........",
    "..........o.....o.......o...........",
    "...........o...o....................",
    "............oo......................",
  },
}
