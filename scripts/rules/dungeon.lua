-- Tells the story: a game's rules hear every event.

---@param world World
---@param thing Thing
---@return string
local function the(world, thing) return thing == world.player and "you" or "the " .. thing.name end

---@type Rules
return {
  on_start = function(world)
    world:record("depth", 1)
    world:say("You enter the dungeon. Every creature here thinks in Lua: press Tab to see how.")
  end,

  ---@param victim Thing
  ---@param attacker Thing
  on_hurt = function(world, victim, attacker)
    local verb = victim.exists and "hit" or "kill"
    if attacker == world.player then
      world:say(("You %s %s."):format(verb, the(world, victim)))
    elseif victim == world.player or world.player:can_see(attacker) then
      world:say(("The %s %ss %s."):format(attacker.name, verb, the(world, victim)))
    end
  end,

  on_remove = function(world, thing)
    if thing == world.player then world:finish("died") end
  end,
}
