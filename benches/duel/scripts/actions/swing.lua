-- Hits with the chance `aim`, for up to `attack`.

---@type ActionScript
return {
  ---@param foe Thing
  run = function(world, actor, foe)
    if math.random() >= actor.aim then return end
    foe.hp = foe.hp - math.random(actor.attack)
    if foe.hp <= 0 then
      world:record("hp_left", actor.hp)
      world:finish(actor.team)
    end
  end,
}
