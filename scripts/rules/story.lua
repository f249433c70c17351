-- A game rule for the opening page and the ending, which keeps the best score.

local journey = require("lib/journey")

---@param key string
---@param meaning string
---@return Text
local function help(key, meaning)
  return { { ("%6s "):format(key), color = "lime" }, ("%-24s"):format(meaning) }
end

local OPENING = {
  "Six levels down, the last wyrm sleeps on its only egg.\n",
  "You have a torch, a bow and a hound. ",
  { "Bring the egg home.\n\n", color = "gold" },
  "A fair fight costs blood. Creep up on ",
  { "sleepers", color = "blue" },
  ", shove foes into\n",
  { "^ spikes", color = "red" },
  " and ",
  { "~ water", color = "light_blue" },
  ", burn the ",
  { '" grass', color = "#c8b060" },
  " and tip the ",
  { "Ψ braziers", color = "orange" },
  ".\nThey will do the same to you.\n\n",
  { help("arrows", "move and strike"), help("s", "shove"), "\n" },
  { help("yubn", "diagonals"), help("e", "flick an ember"), "\n" },
  { help("o", "explore"), help("f t", "shoot, throw"), "\n" },
  { help("i", "inventory"), help("?", "all the keys") },
}

---A last word for each way to die, by the cause that `hurt` gave.
local LESSONS = {
  flames = "Walk into water or smoke to put yourself out.",
  gas = "Gas thins as it spreads. A closed door keeps it back.",
  spikes = "A foe needs to be opposite the spikes to shove you onto them.",
  water = "Never fight with deep water at your back.",
  crush = "The club falls on the red cells. Step off them, then strike.",
  burn = "The fire falls on the red cells. Step sideways, not back.",
  shoot = "An archer cannot shoot round a corner, or through a friend.",
  flank = "Wolves bite harder from both sides. Fight them in a doorway.",
}
local LESSON = "Shove a foe away, wedge a door with c, and live to fight again."

---@param world World
---@return string
local function epilogue(world)
  local hound = world:count("hound") > 0 and "Your hound runs ahead, barking at the sun."
    or "You wait a long while for a hound that does not come."
  local wyrm = world.vars.is_wyrm_slain and "Nothing stirs below. You have killed the last wyrm but one."
    or "Behind you the wyrm howls at the light, and dares not follow."
  return ("You climb into the morning with the egg under your arm.\n%s\n%s\nAgainst your ribs, something taps at the shell."):format(
    hound,
    wyrm
  )
end

---@type Rules
return {
  on_start = function(world)
    if not (world.player and journey.is_at_top(world)) then return end
    world:ask("opening", { title = "The Wyrm's Egg", text = OPENING })
  end,

  ---@param ending Ending
  on_ending = function(world, _, ending)
    local best = world.profile.best_score
    local is_record = ending.score > (best or 0)
    if is_record then world.profile.best_score = ending.score end
    local text = {
      ending.is_won and epilogue(world)
        or { ending.fate .. ".\n", { LESSONS[ending.how] or LESSON, color = "grey" } },
      "\n\n",
    }
    for _, part in ipairs(ending.parts) do
      table.insert(text, ("%-22s%6d\n"):format(part.name, part.points))
    end
    table.insert(text, { ("%-22s%6d"):format("Score", ending.score), color = "gold" })
    table.insert(
      text,
      best and (is_record and "   Your best yet!" or ("   Your best is %d."):format(best)) or ""
    )
    world:ask("epilogue", { title = ending.is_won and "Daylight" or "The dark keeps you", text = text })
  end,
}
