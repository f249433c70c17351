-- A game rule that tells the story, keeps the score and ends the game.

local inventory = require("lib/inventory")
local journey = require("lib/journey")
local tell = require("lib/tell")

---What hurts without an attacker.
local MISHAPS = {
  spikes = "spikes",
  flames = "the flames",
  poison = "poison",
  gas = "the gas",
  water = "the deep water",
  impact = "the impact",
}

---@param world World
local function tally(world)
  local player = world.player
  if not player then return end
  local vars, gold = world.vars, inventory.count(player, "gold")
  world:record("depth", journey.depth(world))
  world:record("gold", gold)
  world:record("arrows", inventory.count(player, "arrows"))
  world:record("kills", vars.kills or 0)
  vars.score = gold + 50 * (vars.deepest or 1) + (vars.is_wyrm_slain and 300 or 0)
end

---@param world World
---@param fate string
---@param bonus number
local function sum_up(world, fate, bonus)
  local score = (world.vars.score or 0) + bonus
  world:record("score", score)
  world:say(
    ("%s after %d turns. Kills: %d. Score: %d."):format(fate, world.turn, world.vars.kills or 0, score)
  )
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
    local cause, amount = MISHAPS[how], damage and (" for %g"):format(damage) or ""
    if cause then
      local rest = (victim.exists and " hurt by " .. cause .. amount or " killed by " .. cause) .. "."
      if tell.is_seen(world, victim) or victim == world.vars.last_seen_to_go then
        world:say(tell.sentence(world, victim, "are", rest))
      end
    else
      local death = victim.exists and "." or victim == world.player and ". You die." or ", and it dies."
      tell.clash(world, attacker, how or "hit", victim, amount .. death)
    end
    if victim.exists then return end
    if victim == world.player then
      sum_up(
        world,
        ("Killed by %s on level %d"):format(cause or tell.the(world, attacker), journey.depth(world)),
        0
      )
    elseif victim:is("hound") then
      world:say("Your hound has fallen. You are on your own now.")
    elseif attacker:is("hero") or cause and victim == world.vars.last_seen_to_go then
      world.vars.kills = (world.vars.kills or 0) + 1
    end
  end,

  on_escape = function(world)
    local has_hound = world:count("hound") > 0
    world:say(
      "Daylight! The egg is yours" .. (has_hound and ", and your hound bounds out beside you." or ".")
    )
    sum_up(world, "You won", has_hound and 1200 or 1000)
    world:finish("won")
  end,

  on_remove = function(world, thing)
    world.vars.last_seen_to_go = tell.is_seen(world, thing) and thing or nil
    if thing == world.player then world:finish("died") end
  end,
}
