---@type Rules
return {
  on_enter = function(world, item, hero)
    if hero ~= world.player then return end
    local deed = item:is("bones") and "You crush the " or "You take the "
    world:say { deed, { item.name, color = item.color }, "." }
    hero.gold = hero.gold + (item.gold or 0)
    if item:is("loot") then world:give(hero, item) end
    if not item.holder then world:remove(item) end
  end,
}
