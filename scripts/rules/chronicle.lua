-- A game rule that tells of each wound, keeps the score and ends the game.

local effects = require("lib/effects")
local inventory = require("lib/inventory")
local journey = require("lib/journey")
local tell = require("lib/tell")

---What hurts without a blow.
local MISHAPS = {
  spikes = "spikes",
  flames = "the flames",
  poison = "poison",
  gas = "the gas",
  water = "the deep water",
  impact = "the impact",
}

---These hurt in every turn. For all but the player, the log tells only of the end, and a bar shows the rest.
local LINGERING = { flames = true, gas = true }

---What the event `ending` carries.
---@class Ending
---@field is_won boolean
---@field fate string
---@field how? string What the last wound was.
---@field score number
---@field parts { name: string, points: number }[]

---@param world World
local function tally(world)
  local player = world.player
  if not player then return end
  world.vars.gold = inventory.count(player, "gold")
  world:record("depth", journey.depth(world))
  world:record("gold", world.vars.gold)
  world:record("arrows", inventory.count(player, "arrows"))
  world:record("kills", world.vars.kills or 0)
end

---@param world World
---@param is_won boolean
---@param fate string
---@param how? string
local function sum_up(world, is_won, fate, how)
  local vars, parts, score = world.vars, {}, 0
  local function award(name, points)
    if points then
      parts[#parts + 1], score = { name = name, points = points }, score + points
    end
  end
  award("Gold", vars.gold or 0)
  award("Levels reached", 50 * (vars.deepest or 1))
  award("The wyrm slain", vars.is_wyrm_slain and 300)
  award("The hound brought home", is_won and world:count("hound") > 0 and 200)
  award("The egg", is_won and 1000)
  world:record("score", score)
  fate = ("%s after %d turns. Kills: %d"):format(fate, world.turn, vars.kills or 0)
  tell.say(world, ("%s. Score: %d."):format(fate, score), "story")
  world:emit(nil, "ending", { is_won = is_won, fate = fate, how = how, score = score, parts = parts })
end

---@param world World
---@param victim Thing
---@param attacker Thing
---@param damage number?
---@param how string?
local function report(world, victim, attacker, damage, how)
  local cause, amount = MISHAPS[how], damage and (" for %g"):format(damage) or ""
  ---@type Tone?
  local tone = victim == world.player and "bad"
    or victim:is("hero") and "warning"
    or not victim.exists and "good"
    or nil
  if not cause then
    local death = victim.exists and "." or victim == world.player and ". You die." or ", and it dies."
    return tell.clash(world, attacker, how or "hit", victim, amount .. death, tone)
  end
  local is_seen = tell.is_seen(world, victim) or victim == world.vars.last_seen_to_go
  if not is_seen or LINGERING[how] and victim.exists and victim ~= world.player then return end
  local rest = (victim.exists and " hurt by " .. cause .. amount or " killed by " .. cause) .. "."
  tell.say(world, tell.sentence(world, victim, "are", rest), tone)
end

---@type Rules
return {
  on_start = tally,
  on_turn = tally,

  ---@param attacker Thing?
  ---@param damage number?
  ---@param how string?
  on_hurt = function(world, victim, attacker, damage, how)
    attacker = attacker or victim
    local cause = MISHAPS[how]
    report(world, victim, attacker, damage, how)
    if victim == world.player or attacker == world.player then
      effects.flash(world, victim.pos, "dark_red")
    end
    if victim.exists then return end
    if victim == world.player then
      local killer = cause or tell.the(world, attacker)
      sum_up(world, false, ("Killed by %s on level %d"):format(killer, journey.depth(world)), how)
    elseif victim:is("hound") then
      tell.say(world, "Your hound has fallen. You are on your own now.", "bad")
    elseif attacker:is("hero") or cause and victim == world.vars.last_seen_to_go then
      world.vars.kills = (world.vars.kills or 0) + 1
    end
  end,

  on_escape = function(world)
    local hound = world:count("hound") > 0 and ", and your hound bounds out beside you" or ""
    tell.say(world, "Daylight! The egg is yours" .. hound .. ".", "good")
    sum_up(world, true, "You won")
    world:finish("won")
  end,

  on_remove = function(world, thing)
    world.vars.last_seen_to_go = tell.is_seen(world, thing) and thing or nil
    if thing == world.player then world:finish("died") end
  end,
}
