---@type Rules
return {
  on_enter = function(world, item, hero)
    if hero ~= world.player then return end
    world:say {
      item:is("bones") and "You crush the " or "You take the ",
      { item.name, color = item.color },
      ".",
    }
    if item:is("loot") then return world:give(hero, item) end
    hero.gold = hero.gold + (item.gold or 0)
    world:remove(item)
  end,
}
