-- A fight begins when an awake monster, other than vermin or the wyrm, stands beside the player.
-- It ends when none has been within four cells for five turns.

local openings = require("lib/openings")

local NEAR, LULL = 4, 5
local PLAIN = { melee = true, throw = true }
local SURROUNDINGS = { spikes = true, flames = true, gas = true, water = true, impact = true, slam = true }

---@param world World
---@param name string
---@param amount? number
local function count(world, name, amount)
  local key = "count of " .. name
  world.vars[key] = (world.vars[key] or 0) + (amount or 1)
  world:record(name, world.vars[key])
end

---Notes what the player could do to a foe now, or after one step.
---@param fight table
---@param player Thing
---@param foe Thing
local function note_openings(fight, player, foe)
  for _, cell in ipairs(openings.footholds(player)) do
    local shove = player:adjacent(foe) and openings.shove(player, foe, cell)
    local is_wall = shove and not (shove.is_slam or shove.flight.other or shove.flight.obstacle.tag)
    local is_strong = shove and not is_wall or openings.tip(player, foe, cell) or openings.kindle(player, foe)
    if shove or is_strong then fight.with_an_opening = true end
    if is_strong then fight.with_more_than_a_wall = true end
  end
end

---@type Rules
return {
  on_count_move = function(world, _, actor, move)
    if actor:is("hound") then return end
    count(world, (actor == world.player and "player_" or "monster_") .. move)
    if world.vars.fight and not PLAIN[move] then world.vars.fight.with_a_trick = true end
  end,

  on_hurt = function(world, victim, _, damage, how)
    local side = victim:is("player") and "player" or victim:is("monster") and "monster"
    if side then
      count(world, side .. (SURROUNDINGS[how] and "_hp_to_surroundings" or "_hp_to_blows"), damage)
    end
  end,

  on_turn_end = function(world)
    local player, fight = world.player, world.vars.fight
    for _, foe in ipairs(player and player:see("monster", NEAR) or {}) do
      if not (foe.is_asleep or foe:is("small") or foe:is("wyrm")) then
        fight = fight or {}
        fight.last_turn, fight.has_begun = world.turn, fight.has_begun or player:adjacent(foe)
        note_openings(fight, player, foe)
      end
    end
    if fight and world.turn - fight.last_turn >= LULL then
      for _, kind in
        ipairs(fight.has_begun and { "with_an_opening", "with_more_than_a_wall", "with_a_trick" } or {})
      do
        if fight[kind] then count(world, "fights_" .. kind) end
      end
      if fight.has_begun then count(world, "fights") end
      fight = nil
    end
    world.vars.fight = fight
  end,
}
