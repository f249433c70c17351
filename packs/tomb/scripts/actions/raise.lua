---@type ActionScript
return {
  run = function(world, actor, bones)
    if not world:spawn("skeleton", bones.pos, { team = actor.team, xp = 0 }) then return false, "no room" end
    if world.player:can_see(bones) then world:say { "The bones stand up!", color = "magenta" } end
    world:remove(bones)
  end,
}
