local society = require("lib/society")

---@type ActionScript
return {
  run = function(world, actor)
    local fiance = actor.fiance
    if not society.is_with(actor, fiance) then return false, "there is nobody here to marry" end
    if not world:tile_is(actor.pos, "church") then return false, "this is not a church" end
    actor.spouse, actor.fiance, actor.color = fiance, nil, "white"
    fiance.spouse, fiance.fiance, fiance.color = actor, nil, "white"
    world:emit(actor, "wedding", fiance)
  end,
}
