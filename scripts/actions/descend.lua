local LEVELS = { "halls", "crypt", "cave" }

---@type ActionScript
return {
  run = function(world, actor)
    if actor ~= world.player or not world:tile_is(actor.pos, "stairs") then
      return false, "there are no stairs here"
    end
    local depth = (world.vars.depth or 1) + 1
    world.vars.depth = depth
    world:record("depth", depth)
    world:go_to(LEVELS[(depth - 1) % #LEVELS + 1] .. "#" .. depth)
    world:say("You go down the stairs.")
  end,
}
