-- Strikes a neighbour for as much as the stat `attack`.

---@type ActionScript
return {
  ---@param victim Thing
  run = function(world, actor, victim)
    if not actor:adjacent(victim) then return false, "that is too far away" end
    if not victim.hp then return false, "that cannot be hurt" end
    victim.hp = victim.hp - (actor.attack or 1)
    world:emit(victim, "hurt", actor)
  end,
}
