---@type ActionScript
return {
  run = function(world, hero)
    if not world:tile_is(hero.pos, "stairs") then return false, "there are no stairs here" end
    hero.depth, hero.sight = hero.depth + 1, nil
    hero.hp = math.min(hero.max_hp, hero.hp + math.ceil(hero.max_hp / 3))
    world:record("depth", hero.depth)
    world:say { "You rest on the stairs, and come to floor ", hero.depth, ".", color = "light_blue" }
    world:go_to("catacomb#" .. hero.depth, nil, { with = hero:see("ally", 4) })
  end,
}
