-- The one who is left needs no rule for this: the plan simply finds them single again.

---@type ActionScript
return {
  run = function(world, actor)
    local fiance = actor.fiance
    if not fiance then return false, "there is nobody to jilt" end
    actor.fiance, actor.color = nil, nil
    fiance.fiance, fiance.color = nil, nil
    actor.shared:remember("scandals", actor, 150)
    world:say(
      ("%s jilts %s within sight of the church. It is the talk of the village."):format(
        actor.name,
        fiance.name
      )
    )
  end,
}
